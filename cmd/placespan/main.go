// Placespan decides where work runs, and when. Run "placespan help" for its commands.
package main

import (
	"os"

	"github.com/placespan/placespan/internal/cli"
)

func main() { os.Exit(cli.Main()) }
