package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/placespan/placespan/format/internal/kubeapi"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// The labels by which controllers tell the pods of one template from those of the next.
const (
	deploymentRevision  = "pod-template-hash"
	statefulSetRevision = "controller-revision-hash"
)

type identity struct{ kind, namespace, name string }

// workload is the pods of one controller, or a pod without one.
type workload struct {
	identity
	// origin is where it was first seen, and declared the controller itself if the input has it.
	origin, declared *kubeapi.Object
	pods             []*pod
	// pod stands for all: the first, or the template if none exists.
	pod      *pod
	replicas int
	// today has the node of each pod that has one, in order.
	today []int
	// expected has the nodes on which a DaemonSet will start pods.
	expected   []int
	autoscaled bool
	// disks are the PersistentVolumes of its pods, and unknownStorage marks storage beyond those.
	disks          []*disk
	unknownStorage bool
	// spare is how many of its pods the disruption budgets let be down.
	spare int

	// held says why no plan may move it, or is empty.
	held string
	// allowed has the nodes on which a new pod can start. If there are none, barred says why.
	allowed *nodeSet
	barred  string
	// shunned has, by label, the nodes whose groups anti-affinity closes to it.
	shunned map[string][]int
	spreads []place.Spread
	// apart has the labels in which its pods must differ from one another.
	apart []string
	// partner is the single pod that its affinity seeks, if the two move as a pair. Partners form no cycle.
	partner *workload
	// perNode is the most pods that a plan puts on one node.
	perNode int
}

// String names a workload as results do: namespace/name, with the kind between them unless it is Deployment.
func (id identity) String() string {
	if id.kind == kubeapi.KindDeployment {
		return id.namespace + "/" + id.name
	}
	return id.namespace + "/" + strings.ToLower(id.kind) + "/" + id.name
}

// followsNode reports whether the pods come and go with their nodes: those of DaemonSets, and static pods.
func (w *workload) followsNode() bool {
	return w.kind == kubeapi.KindDaemonSet || w.kind == kubeapi.KindNode
}

func (w *workload) movable() bool { return w.held == "" && !w.followsNode() }

// running reports whether every pod has a node.
func (w *workload) running() bool { return len(w.today) == w.replicas }

func (w *workload) podsOrTemplate() []*pod {
	if len(w.pods) == 0 {
		return []*pod{w.pod}
	}
	return w.pods
}

func (w *workload) anyPod(is func(*pod) bool) bool {
	return slices.ContainsFunc(w.podsOrTemplate(), is)
}

// strategy is empty, which is the default, if the controller is not in the input.
func (w *workload) strategy() kubeapi.Strategy {
	if w.declared == nil {
		return kubeapi.Strategy{}
	}
	return cmp.Or(w.declared.Controller.Strategy, w.declared.Controller.UpdateStrategy)
}

func (w *workload) revisionLabel() string {
	if w.kind == kubeapi.KindStatefulSet {
		return statefulSetRevision
	}
	return deploymentRevision
}

// owner returns the workload of a pod. A Deployment is known by the name of its ReplicaSet.
func owner(o *kubeapi.Object) identity {
	i := slices.IndexFunc(o.Owners, func(r kubeapi.Reference) bool { return r.Controller })
	if i < 0 {
		return identity{kubeapi.KindPod, o.NamespaceOrDefault(), o.Name}
	}
	controller := o.Owners[i]
	if controller.Kind == kubeapi.KindNode { // a static pod
		return identity{kubeapi.KindNode, o.NamespaceOrDefault(), o.Name}
	}
	if name, hashed := strings.CutSuffix(controller.Name, "-"+o.Labels[deploymentRevision]); hashed && controller.Kind == kubeapi.KindReplicaSet {
		return identity{kubeapi.KindDeployment, o.NamespaceOrDefault(), name}
	}
	return identity{controller.Kind, o.NamespaceOrDefault(), controller.Name}
}

// gather groups pods and controllers into workloads, in the order of their names.
func (c *Cluster) gather(objects []*kubeapi.Object) error {
	found := map[string]*workload{}
	of := func(id identity, o *kubeapi.Object) *workload {
		name := id.String()
		if found[name] == nil {
			found[name] = &workload{identity: id, origin: o}
		}
		return found[name]
	}
	for _, o := range objects {
		switch {
		case o.Deleted != "" || o.Status.Phase == string(corev1.PodSucceeded) || o.Status.Phase == string(corev1.PodFailed):
		case o.Kind == kubeapi.KindNode, o.Kind == kubeapi.KindVolume, o.Kind == kubeapi.KindBudget, o.Kind == kubeapi.KindReplicaSet && len(o.Owners) > 0:
		case o.Kind == kubeapi.KindPod:
			w := of(owner(o), o)
			w.pods = append(w.pods, newPod(&o.Metadata, o.Pod, w.pods...))
		case o.Kind == kubeapi.KindAutoscaler:
			of(identity{o.Controller.ScaleTarget.Kind, o.NamespaceOrDefault(), o.Controller.ScaleTarget.Name}, o).autoscaled = true
		default:
			of(identity{o.Kind, o.NamespaceOrDefault(), o.Name}, o).declared = o
		}
	}
	pods := 0
	for _, name := range slices.Sorted(maps.Keys(found)) {
		w := found[name]
		c.complete(w)
		switch pods += w.replicas; {
		case w.replicas == 0:
			continue
		case pods > solve.MaxItems:
			return w.origin.Errorf("takes the pods past the limit of %d", solve.MaxItems)
		case len(w.pods) > 0:
		case w.declared.Status.ReadyReplicas > 0: // as new, it would be restarted with no regard to its data
			return w.declared.Errorf("is running, and its pods are not in the input; add kubectl get pods -A -o json, or remove its status to plan it as new")
		case len(w.pod.Containers) == 0:
			return w.declared.Errorf("has no spec.template.spec.containers; give the whole manifest, as kustomize build writes it")
		}
		c.workloads = append(c.workloads, w)
	}
	c.directory = newDirectory(c.workloads)
	return nil
}

// complete describes a workload by its pods or, if it has none, by its template.
func (c *Cluster) complete(w *workload) {
	switch {
	case len(w.pods) > 0:
		w.pod, w.replicas = w.pods[0], len(w.pods)
	case w.declared != nil:
		spec := w.declared.Controller
		w.pod, w.replicas = newPod(&spec.Template.Metadata, &spec.Template.Spec), 1
		if spec.Replicas != nil {
			w.replicas = int(*spec.Replicas)
		}
	default:
		return
	}
	w.spare = w.replicas
	for _, p := range w.pods {
		if k, known := c.nodeNames.Find(p.NodeName); known {
			w.today = append(w.today, k)
		}
	}
	slices.Sort(w.today)
}
