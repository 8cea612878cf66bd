package openmpi

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

const (
	firstHeading = "# POINT TO POINT"
	lastHeading  = "# COLLECTIVES"
	unknown      = -1
)

// profile is what one rank wrote. A file holds several if they were joined.
type profile struct {
	file   *source.File
	offset int
	rank   int
	// world is the size of MPI_COMM_WORLD, or 0 if the profile does not list it.
	world int
	// whole is set past the rows that count.
	whole bool
}

func (r *run) readFile(f *source.File) error {
	var p *profile
	for offset, line := range f.Lines() {
		switch {
		case line == firstHeading:
			if p != nil {
				if err := r.add(p); err != nil {
					return err
				}
			}
			p = &profile{file: f, offset: offset, rank: unknown}
		case line[0] == '#':
			if p != nil && line == lastHeading {
				p.whole = true
			}
		case p == nil:
			return notProfile(f, offset)
		default:
			if err := r.readRow(p, line); err != nil {
				return f.Errorf(offset, "%v", err)
			}
		}
	}
	if p == nil {
		return notProfile(f, source.Nowhere)
	}
	return r.add(p)
}

func notProfile(f *source.File, offset int) error {
	return f.Errorf(offset, "this is not a profile of Open MPI, which starts with %q; %s", firstHeading, howTo)
}

// readRow counts the program's messages (E), those of the library (I), and
// one-sided data that was sent (S) or fetched (R). The other rows count the
// messages of collectives a second time.
func (r *run) readRow(p *profile, line string) error {
	kind, rest := nextWord(line)
	switch kind {
	case "E", "I", "S", "R":
		return r.readTransfer(p, rest, kind == "R")
	case "C", "O2A", "A2O", "A2A":
		if p.rank == unknown {
			word, _ := nextWord(rest)
			return p.setRank(word)
		}
	case "D":
		if name, members := nextWord(rest); name == "MPI_COMM_WORLD" && strings.HasPrefix(strings.TrimSpace(members), "procs:") {
			p.world = strings.Count(members, ",") + 1
		}
	default:
		return fmt.Errorf("unknown row %s; give the file as Open MPI wrote it", source.Quote(line))
	}
	return nil
}

func (r *run) readTransfer(p *profile, row string, fetched bool) error {
	own, row := nextWord(row)
	other, row := nextWord(row)
	amount, row := nextWord(row)
	if err := p.setRank(own); err != nil {
		return err
	}
	peer, err := parseRank(other)
	if err != nil {
		return err
	}
	bytes, err := strconv.ParseUint(amount, 10, 64)
	if measure, _ := nextWord(row); err != nil || measure != "bytes" {
		return fmt.Errorf("%s is not a count of bytes; give the file as Open MPI wrote it", source.Quote(amount+" "+measure))
	}
	if len(r.edges) == solve.MaxEdges {
		return errors.New("the rows with traffic are past the limit of " + strconv.Itoa(solve.MaxEdges))
	}
	e := place.Edge{From: p.rank, To: peer, Volume: float64(bytes)}
	if fetched {
		e.From, e.To = e.To, e.From
	}
	r.edges, r.ranks = append(r.edges, e), max(r.ranks, peer+1)
	return nil
}

func (p *profile) setRank(word string) error {
	rank, err := parseRank(word)
	if err == nil && p.rank != unknown && p.rank != rank {
		return fmt.Errorf("a row of rank %d stands in the profile of rank %d; %s", rank, p.rank, howTo)
	}
	p.rank = rank
	return err
}

func parseRank(word string) (int, error) {
	rank, ok := unit.Digits(word)
	if !ok || rank >= solve.MaxItems {
		return 0, fmt.Errorf("%s is not a rank from 0 to %d; give the file as Open MPI wrote it", source.Quote(word), solve.MaxItems-1)
	}
	return int(rank), nil
}

// nextWord leaves the rest of a row unread, as most of it is a histogram.
func nextWord(text string) (word, rest string) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}
