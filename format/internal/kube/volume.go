package kube

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// volume has the sources of a pod's volume that are understood. Any other may be tied to a node.
type volume struct {
	Name  string `json:"name"`
	Claim *struct {
		Name string `json:"claimName"`
	} `json:"persistentVolumeClaim"`
	EmptyDir *struct {
		Medium corev1.StorageMedium `json:"medium"`
	} `json:"emptyDir"`
	HostPath    *struct{} `json:"hostPath"`
	ConfigMap   *struct{} `json:"configMap"`
	Secret      *struct{} `json:"secret"`
	Projected   *struct{} `json:"projected"`
	DownwardAPI *struct{} `json:"downwardAPI"`
	Image       *struct{} `json:"image"`
	NFS         *struct{} `json:"nfs"`
}

func (v *volume) isStorage() bool {
	return v.EmptyDir == nil && cmp.Or(v.HostPath, v.ConfigMap, v.Secret, v.Projected, v.DownwardAPI, v.Image, v.NFS) == nil
}

func (v *volume) isHostPath() bool { return v.HostPath != nil }

func (v *volume) isScratchDisk() bool {
	return v.EmptyDir != nil && v.EmptyDir.Medium != corev1.StorageMediumMemory
}

// meshVolumes are those that Istio and Linkerd add for their sidecars, which keep nothing in them.
var meshVolumes = []string{"istio-data", "workload-socket", "credential-socket", "workload-certs", "linkerd-proxy-init-xtables-lock"}

// needs reports whether a pod has a volume of a kind, and does not say by the
// annotations of the cluster autoscaler that it can do without the content.
func (w *workload) needs(kind func(*volume) bool) bool {
	return w.anyPod(func(p *pod) bool {
		return p.Annotations.SafeToEvict != "true" && slices.ContainsFunc(p.Volumes, func(v volume) bool {
			return kind(&v) && !slices.Contains(meshVolumes, v.Name) && !slices.Contains(strings.Split(p.Annotations.SafeVolumes, ","), v.Name)
		})
	})
}

type claim struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

type diskSpec struct {
	Claim        claim                               `json:"claimRef"`
	AccessModes  []corev1.PersistentVolumeAccessMode `json:"accessModes"`
	NodeAffinity corev1.VolumeNodeAffinity           `json:"nodeAffinity"`
	CSI          *struct{}                           `json:"csi"`
	NFS          *struct{}                           `json:"nfs"`
}

// disk is a PersistentVolume.
type disk struct {
	*diskSpec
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
func (c *Cluster) bindDisks(objects []*object) {
	bound := map[claim]*disk{}
	for _, o := range objects {
		if o.kind == kindVolume && o.status.Phase != string(corev1.VolumeReleased) {
			bound[o.disk.Claim] = &disk{diskSpec: o.disk, zones: zoneOf(o.Labels)}
		}
	}
	for _, w := range c.workloads {
		w.unknownStorage = len(w.pods) == 0 && len(w.declared.controller.Claims) > 0
		for _, p := range w.podsOrTemplate() {
			for _, v := range p.Volumes {
				if v.Claim == nil || bound[claim{w.namespace, v.Claim.Name}] == nil {
					w.unknownStorage = w.unknownStorage || v.isStorage()
					continue
				}
				d := bound[claim{w.namespace, v.Claim.Name}]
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
