package cluster

// Block fills the hosts one after another. It returns nil if the ranks do not fit.
func (c *Cluster) Block(ranks int) []int {
	processors := make([]int, 0, ranks)
	for k, d := range c.domains {
		for range min(d.slots, ranks-len(processors)) {
			processors = append(processors, k)
		}
	}
	if len(processors) < ranks {
		return nil
	}
	return processors
}

// RoundRobin deals the ranks to the hosts that still have room. It returns nil if they do not fit.
func (c *Cluster) RoundRobin(ranks int) []int {
	// queue holds the first domain with room of each host that has one.
	var queue []int
	for k, d := range c.domains {
		if d.firstCore == 0 && d.slots > 0 {
			queue = append(queue, k)
		}
	}
	processors, used := make([]int, ranks), make([]int, len(c.domains))
	for rank := range processors {
		if len(queue) == 0 {
			return nil
		}
		k := queue[0]
		processors[rank], queue = k, queue[1:]
		if used[k]++; used[k] < c.domains[k].slots {
			queue = append(queue, k)
		} else if k+1 < len(c.domains) && c.domains[k+1].host == c.domains[k].host {
			queue = append(queue, k+1)
		}
	}
	return processors
}
