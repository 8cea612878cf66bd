package hostlist

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// MaxSlots limits the slots of one host.
const MaxSlots = 1 << 16

// Host is a machine that may run ranks.
type Host struct {
	Name string
	// Slots is 0 if the list does not say.
	Slots int
}

// Parse reads a list such as "n[01-04],big:16", where a colon gives slots.
func Parse(list string) ([]Host, error) {
	var t tally
	if err := t.add(list, 0); err != nil {
		return nil, err
	}
	return t.result()
}

// titles are what sinfo, squeue and spreadsheets put above a list of hosts.
var titles = []string{"nodelist", "nodelist(reason)", "hostnames", "hostname", "hosts", "nodes", "nodename", "name"}

// ReadFile reads a hostfile: a host on each line, with "slots=4" or ":4" if it says how many.
func ReadFile(f *source.File) ([]Host, error) {
	var t tally
	for offset, line := range f.Lines() {
		line, _, _ = strings.Cut(line, "#")
		if t.mentions == 0 && slices.Contains(titles, strings.ToLower(strings.TrimSpace(line))) {
			continue
		}
		if err := t.addLine(line); err != nil {
			return nil, f.Errorf(offset, "%v", err)
		}
	}
	hosts, err := t.result()
	if err != nil {
		return nil, f.Errorf(source.Nowhere, "%v", err)
	}
	return hosts, nil
}

// tally adds up the mentions of each host.
type tally struct {
	hosts []Host
	// bare counts each host's mentions without slots.
	bare  []int
	index map[string]int
	// mentions is limited, as ranges may repeat hosts without end.
	mentions int
}

func (t *tally) addLine(line string) (err error) {
	words := strings.Fields(strings.ReplaceAll(line, "=", " = "))
	if len(words) == 0 {
		return nil
	}
	slots, most := 0, 0
	for setting := range slices.Chunk(words[1:], 3) {
		if len(setting) < 3 || setting[1] != "=" {
			return fmt.Errorf("cannot read %s; give a host on each line, as in n01 slots=4", source.Quote(strings.TrimSpace(line)))
		}
		switch strings.ReplaceAll(strings.ToLower(setting[0]), "-", "_") {
		case "slots", "cpu", "count":
			slots, err = ParseSlots(setting[2])
		case "max_slots", "slots_max":
			most, err = ParseSlots(setting[2])
		case "username", "user_name", "port", "ifhn":
		default:
			err = fmt.Errorf("unknown setting %s; give slots, as in n01 slots=4", source.Quote(setting[0]))
		}
		if err != nil {
			return err
		}
	}
	if slots == 0 && !strings.Contains(words[0], ":") {
		slots = most
	}
	return t.add(words[0], slots)
}

// ParseSlots reads a number of slots or cores.
func ParseSlots(text string) (int, error) {
	slots, ok := unit.Digits(strings.TrimSpace(text))
	if !ok || slots < 1 || slots > MaxSlots {
		return 0, fmt.Errorf("%s is not a number of cores; give a whole number from 1 to %d", source.Quote(text), MaxSlots)
	}
	return int(slots), nil
}

func (t *tally) add(list string, lineSlots int) (err error) {
	for _, pattern := range patterns(list) {
		pattern, count, counted := strings.Cut(pattern, ":")
		slots := lineSlots
		if counted {
			if slots, err = ParseSlots(count); err != nil {
				return err
			}
			if lineSlots > 0 && lineSlots != slots {
				return fmt.Errorf("%s is given both %d and %d slots; keep one", source.Quote(pattern), slots, lineSlots)
			}
		}
		names, err := expand(pattern, solve.MaxProcessors)
		for i := 0; err == nil && i < len(names); i++ {
			err = t.mention(names[i], slots)
		}
		if errors.Is(err, ErrTooMany) {
			return fmt.Errorf("%s takes the hosts past the limit of %d", source.Quote(pattern), solve.MaxProcessors)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tally) mention(name string, slots int) error {
	if t.mentions++; t.mentions > solve.MaxItems {
		return fmt.Errorf("the hosts are named more than %d times; name each once, with its slots", solve.MaxItems)
	}
	key := strings.ToLower(name)
	i, known := t.index[key]
	if !known {
		switch {
		case !safe(name):
			return fmt.Errorf("%s cannot stand in a rankfile or a hostfile; give a host's name in letters, digits, dots, dashes and underscores, or its IPv4 address", source.Quote(name))
		case len(t.hosts) == solve.MaxProcessors:
			return ErrTooMany
		case t.index == nil:
			t.index = map[string]int{}
		}
		i = len(t.hosts)
		t.index[key], t.hosts, t.bare = i, append(t.hosts, Host{Name: name}), append(t.bare, 0)
	}
	if t.hosts[i].Slots += slots; slots == 0 {
		t.bare[i]++
	}
	if t.hosts[i].Slots+t.bare[i] > MaxSlots {
		return fmt.Errorf("the slots of %s are past the limit of %d", name, MaxSlots)
	}
	return nil
}

// result counts each bare mention as a slot in a list that repeats a host, as those of batch systems do.
func (t *tally) result() ([]Host, error) {
	if len(t.hosts) == 0 {
		return nil, errors.New("no host is named; give some, such as n[01-04]")
	}
	repeats := slices.Max(t.bare) > 1
	for i, host := range t.hosts {
		// Launchers take the two for one host, and would bind two ranks to each of its cores.
		short, _, dotted := strings.Cut(host.Name, ".")
		if _, listed := t.index[strings.ToLower(short)]; dotted && listed {
			return nil, fmt.Errorf("%s and %s name one host; spell it one way", short, host.Name)
		}
		if repeats || t.hosts[i].Slots > 0 {
			t.hosts[i].Slots += t.bare[i]
		}
	}
	return t.hosts, nil
}

// Open MPI reads a name of digits alone as a number, one with a leading digit
// and a dot as two words, and its keywords as keywords.
var (
	plainName = lazy.Regexp(`^([A-Za-z][\w.-]*|\d+[A-Za-z_-][\w-]*)$`)
	keywords  = []string{"rank", "slot", "slots", "username", "user-name", "user_name"}
)

// safe reports whether both Open MPI's rankfile and Slurm's hostfile read a name as that one host.
func safe(name string) bool {
	if plainName().MatchString(name) {
		return !slices.Contains(keywords, name)
	}
	address, err := netip.ParseAddr(name)
	return err == nil && address.Is4()
}
