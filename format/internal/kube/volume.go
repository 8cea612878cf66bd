package kube

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// meshVolumes are those that Istio and Linkerd add for their sidecars, which keep nothing in them.
var meshVolumes = []string{"istio-data", "workload-socket", "credential-socket", "workload-certs", "linkerd-proxy-init-xtables-lock"}

// needs reports whether a pod has a volume of a kind, and does not say by the
// annotations of the cluster autoscaler that it can do without the content.
func (w *workload) needs(kind func(*kubeapi.Volume) bool) bool {
	return w.anyPod(func(p *pod) bool {
		return p.Annotations.SafeToEvict != "true" && slices.ContainsFunc(p.Volumes, func(v kubeapi.Volume) bool {
			return kind(&v) && !slices.Contains(meshVolumes, v.Name) && !slices.Contains(strings.Split(p.Annotations.SafeVolumes, ","), v.Name)
		})
	})
}

// disk is a PersistentVolume.
type disk struct {
	*kubeapi.DiskSpec
	// zones is its zone label, which has "__" between several, or is empty.
	zones string
	// users counts the pods that claim it.
	users int
}

// exclusive reports whether the disk is attached to one node at a time.
func (d *disk) exclusive() bool { return !slices.Contains(d.AccessModes, corev1.ReadWriteMany) }

// fixed is true of a disk whose data may lie on the node, or that other pods need there.
func (d *disk) fixed() bool { return cmp.Or(d.CSI, d.NFS) == nil || d.exclusive() && d.users > 1 }

// bindDisks gives each workload the PersistentVolumes that its pods claim.
func (c *Cluster) bindDisks(objects []*kubeapi.Object) {
	bound := map[kubeapi.Claim]*disk{}
	for _, o := range objects {
		if o.Kind == kubeapi.KindVolume && o.Status.Phase != string(corev1.VolumeReleased) {
			bound[o.Disk.Claim] = &disk{DiskSpec: o.Disk, zones: zoneOf(o.Labels)}
		}
	}
	for _, w := range c.workloads {
		w.unknownStorage = len(w.pods) == 0 && len(w.declared.Controller.Claims) > 0
		for _, p := range w.podsOrTemplate() {
			for _, v := range p.Volumes {
				var d *disk
				if v.Claim != nil {
					d = bound[kubeapi.Claim{Namespace: w.namespace, Name: v.Claim.Name}]
				}
				if d == nil {
					w.unknownStorage = w.unknownStorage || v.IsStorage()
					continue
				}
				w.disks, d.users = append(w.disks, d), d.users+w.replicas/len(w.podsOrTemplate())
			}
		}
	}
}

// keepNearVolumes keeps a workload to the nodes that reach all of its disks, as a patch cannot tell its pods apart.
func (c *Cluster) keepNearVolumes(w *workload) error {
	const cause = "none that suits it reaches all of its volumes"
	for _, d := range w.disks {
		if zones := strings.Split(d.zones, "__"); d.zones != "" {
			w.narrow(cause, " in "+d.zones, func(k int) bool { return slices.Contains(zones, c.nodes[k].Labels[zoneLabel]) })
		}
		if required := d.NodeAffinity.Required; required != nil {
			selector, err := nodeaffinity.NewNodeSelector(required)
			if err != nil {
				return err
			}
			w.narrow(cause, required.String(), func(k int) bool { return selector.Match(&c.nodes[k].Node) })
		}
	}
	return nil
}
