// Package examples holds the sample problems, so that the command carries them wherever it is installed.
package examples

import "embed"

// Files has each example under its path in this folder.
//
//go:embed *.yaml *.dot *.csv *.graph Snakefile kubernetes
var Files embed.FS
