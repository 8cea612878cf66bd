package kube

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/yamljson"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// periods are in seconds. A month is 730 hours, as the clouds bill it.
var periods = map[string]float64{"hour": 3600, "day": 24 * 3600, "month": 730 * 3600}

type priceList struct {
	period    string
	crossZone float64
	offers    []offer
}

// offer prices the node of a name, the nodes of a type, or all others, and may propose new nodes.
type offer struct {
	offset         int
	name, nodeType string
	price          float64
	add            int
	zones          []string
	allocatable    corev1.ResourceList
	labels         map[string]string
	taints         []corev1.Taint
}

type cursor = jsonscan.Cursor

var priceListObject = jsonscan.Object[*cursor, priceList]{Name: "the price list", Fields: []jsonscan.Field[*cursor, priceList]{
	{Key: "per", Required: true, Read: func(c *cursor, l *priceList) {
		at := c.Offset()
		if l.period = strings.ToLower(c.Text()); periods[l.period] == 0 {
			c.Failf(at, "per is %s; give hour, day or month", source.Quote(l.period))
		}
	}},
	{Key: "cross_zone_gb", Read: func(c *cursor, l *priceList) { l.crossZone = c.Value(unit.Number) }},
	{Key: "nodes", Required: true, Read: func(c *cursor, l *priceList) {
		l.offers = jsonscan.ReadSlice(c, func() offer {
			o := offer{offset: c.Offset()}
			offerObject.Read(c, c, &o)
			return o
		})
	}},
}}

var offerObject = jsonscan.Object[*cursor, offer]{Name: "a node's price", Fields: []jsonscan.Field[*cursor, offer]{
	{Key: "name", Read: func(c *cursor, o *offer) { o.name = c.Name() }},
	{Key: "type", Read: func(c *cursor, o *offer) { o.nodeType = labelValue(c) }},
	{Key: "price", Required: true, Read: func(c *cursor, o *offer) { o.price = c.Value(unit.Number) }},
	{Key: "add", Read: func(c *cursor, o *offer) { o.add = c.Whole(0, solve.MaxProcessors) }},
	{Key: "zones", Read: func(c *cursor, o *offer) { o.zones = jsonscan.ReadSlice(c, func() string { return labelValue(c) }) }},
	{Key: "allocatable", Read: func(c *cursor, o *offer) {
		c.Fail(kubeapi.Decode(c, "allocatable", &o.allocatable))
	}},
	{Key: "labels", Read: func(c *cursor, o *offer) { o.labels = jsonscan.ReadMap(c, c.Text) }},
	{Key: "taints", Read: func(c *cursor, o *offer) { c.Fail(kubeapi.Decode(c, "taints", &o.taints)) }},
}}

func labelValue(c *cursor) string {
	at, text := c.Offset(), c.Name()
	if len(content.IsLabelValue(text)) > 0 {
		c.Failf(at, "%s is no value of a label; give up to 63 letters, digits, -, _ and .", source.Quote(text))
	}
	return text
}

// readPrices prices the nodes and adds the candidates. Without a file, a node costs its cores.
func (c *Cluster) readPrices() error {
	if c.settings.Prices == "" {
		c.unit = "cores"
		for _, n := range c.nodes {
			n.price = inUnits(corev1.ResourceCPU, n.allocatable[corev1.ResourceCPU])
		}
		return nil
	}
	f, err := source.Open(c.settings.Prices)
	if err == nil {
		f, err = yamljson.Convert(f)
	}
	if err != nil {
		return err
	}
	var list priceList
	scan := jsonscan.New(f)
	if priceListObject.Read(&scan, &scan, &list); scan.Err != nil {
		return scan.Err
	}
	c.Unusable.Merge(scan.Unusable.In(f))
	c.unit, c.ratePrice = "per "+list.period, list.crossZone/1e9*periods[list.period]
	if err := c.applyOffers(f, list.offers); err != nil {
		return err
	}
	newName := c.candidateNames()
	for _, o := range list.offers {
		if err := c.addCandidates(f, o, newName); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) applyOffers(f *source.File, offers []offer) error {
	type key struct{ name, nodeType string }
	prices, exists := map[key]*float64{}, map[string]bool{}
	for _, n := range c.nodes {
		exists[n.Name] = true
	}
	for _, o := range offers {
		switch {
		case o.name != "" && (o.nodeType != "" || o.add > 0):
			return f.Errorf(o.offset, "the price of the node %s has a type or add too; give those an entry of their own", source.Quote(o.name))
		case o.name != "" && !exists[o.name]:
			return f.Errorf(o.offset, "no node is named %s; correct the name, or remove the entry", source.Quote(o.name))
		case prices[key{o.name, o.nodeType}] != nil:
			return f.Errorf(o.offset, "%s has a second price; keep one", source.Quote(cmp.Or(o.name, o.nodeType, "every other node")))
		}
		prices[key{o.name, o.nodeType}] = &o.price
	}
	types, others := map[string]bool{}, 0
	for _, n := range c.nodes {
		price := cmp.Or(prices[key{name: n.Name}], prices[key{nodeType: n.nodeType()}], prices[key{}])
		if price == nil {
			return f.Errorf(source.Nowhere, "the node %s, of type %s, has no price; add an entry with its name or type, or one with a price alone for all others",
				source.Quote(n.Name), source.Quote(n.nodeType()))
		}
		if n.price, types[n.nodeType()] = *price, true; price == prices[key{}] {
			others++
		}
	}
	// The price for all others would hide a misspelt type.
	if i := slices.IndexFunc(offers, func(o offer) bool { return o.nodeType != "" && o.add == 0 && !types[o.nodeType] }); i >= 0 && others > 0 {
		c.notef("no node has the priced type %s, and the price for all others is that of %s", source.Quote(offers[i].nodeType), source.Count(others, "node"))
	}
	return nil
}

func (n *node) nodeType() string {
	return cmp.Or(n.Labels[corev1.LabelInstanceTypeStable], n.Labels[corev1.LabelInstanceType])
}

// addCandidates adds an offer's nodes to each of its zones, or else to each zone of the cluster.
func (c *Cluster) addCandidates(f *source.File, o offer, newName func() string) error {
	if o.add == 0 {
		return nil
	}
	if o.nodeType == "" || len(o.allocatable) == 0 {
		return f.Errorf(o.offset, "nodes to add need a type and allocatable, as in {type: large, price: 70, add: 2, allocatable: {cpu: 4, memory: 15Gi}}")
	}
	if len(o.zones) == 0 {
		for _, n := range c.nodes[:c.existing] {
			o.zones = append(o.zones, n.Labels[zoneLabel])
		}
	}
	zones := slices.Compact(slices.Sorted(slices.Values(o.zones)))
	if len(zones) == 0 {
		zones = []string{""}
	}
	if err := f.Within(o.offset, len(c.nodes)+o.add*len(zones), solve.MaxProcessors, "nodes"); err != nil {
		return err
	}
	for _, zone := range zones {
		for range o.add {
			name := newName()
			labels := overlay(o.labels, map[string]string{corev1.LabelInstanceTypeStable: o.nodeType, newNodeLabel: name})
			if zone != "" {
				labels[zoneLabel] = zone
			}
			n := newNode(name, labels, corev1.NodeSpec{Taints: o.taints}, o.allocatable)
			n.price, n.candidate = o.price, true
			c.nodes = append(c.nodes, n)
		}
	}
	return nil
}

// candidateNames gives out names that no node has, as its own or from an earlier plan.
func (c *Cluster) candidateNames() (next func() string) {
	taken, count := map[string]bool{}, 0
	for _, n := range c.nodes {
		taken[n.Name], taken[n.Labels[newNodeLabel]], taken[n.Labels[hostLabel]] = true, true, true
	}
	return func() string {
		for {
			count++
			if name := fmt.Sprintf("new-%d", count); !taken[name] {
				return name
			}
		}
	}
}
