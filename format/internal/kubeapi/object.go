package kubeapi

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/placespan/placespan/format/internal/source"
)

// The kinds that bear on placement.
const (
	KindNode        = "Node"
	KindPod         = "Pod"
	KindDeployment  = "Deployment"
	KindStatefulSet = "StatefulSet"
	KindDaemonSet   = "DaemonSet"
	KindReplicaSet  = "ReplicaSet"
	KindVolume      = "PersistentVolume"
	KindBudget      = "PodDisruptionBudget"
	KindAutoscaler  = "HorizontalPodAutoscaler"
)

// apiGroups gives the API group of each kind that is read. Nothing else is
// decoded, and the types below have no field for commands or environments, so
// secrets cannot reach an output.
var apiGroups = map[string]string{
	KindNode: "", KindPod: "", KindVolume: "", "ReplicationController": "",
	KindDeployment: "apps", KindStatefulSet: "apps", KindDaemonSet: "apps", KindReplicaSet: "apps",
	KindAutoscaler: "autoscaling", KindBudget: "policy",
}

// Object is the part of an API object that bears on placement. Its kind says which spec is set.
type Object struct {
	Kind string
	// A foreign object does not bear on placement, and has nothing but its kind.
	foreign bool
	Metadata
	Node       *corev1.NodeSpec
	Pod        *PodSpec
	Controller *ControllerSpec
	Disk       *DiskSpec
	Budget     *BudgetSpec
	Status     Status

	file   *source.File
	offset int
}

// Metadata is that of an object or a template.
type Metadata struct {
	Name        string            `json:"name"`
	Namespace   string            `json:"namespace"`
	Labels      map[string]string `json:"labels"`
	Annotations Annotations       `json:"annotations"`
	Owners      []Reference       `json:"ownerReferences"`
	Deleted     string            `json:"deletionTimestamp"`
}

// Annotations are those that bear on a plan.
type Annotations struct {
	SafeToEvict  string `json:"cluster-autoscaler.kubernetes.io/safe-to-evict"`
	SafeVolumes  string `json:"cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"`
	NoScaleDown  string `json:"cluster-autoscaler.kubernetes.io/scale-down-disabled"`
	DoNotDisrupt string `json:"karpenter.sh/do-not-disrupt"`
	OwnSkew      string `json:"placespan/own-max-skew"`
}

// Reference names an owner, or what an autoscaler scales.
type Reference struct {
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	Controller bool   `json:"controller"`
}

// Status has the fields of all kinds.
type Status struct {
	Phase              string              `json:"phase"`
	Allocatable        corev1.ResourceList `json:"allocatable"`
	ObservedGeneration int64               `json:"observedGeneration"`
	ReadyReplicas      int32               `json:"readyReplicas"`
	DisruptionsAllowed int32               `json:"disruptionsAllowed"`
}

// Errorf returns an input error at the object. Its text follows the kind and the name.
func (o *Object) Errorf(format string, args ...any) error {
	return o.file.Errorf(o.offset, "%s %s "+format, append([]any{o.Kind, source.Quote(o.Name)}, args...)...)
}

func (o *Object) decode(e *envelope) error {
	var err error
	switch o.Kind {
	case KindNode:
		o.Node, err = decodeSpec[corev1.NodeSpec](o, e)
	case KindPod:
		o.Pod, err = decodeSpec[PodSpec](o, e)
	case KindVolume:
		o.Disk, err = decodeSpec[DiskSpec](o, e)
	case KindBudget:
		o.Budget, err = decodeSpec[BudgetSpec](o, e)
	default:
		// What has a status comes from the API server, which has checked it.
		if o.Controller, err = decodeSpec[ControllerSpec](o, e); err == nil && e.status.text == "" && o.Kind != KindAutoscaler {
			err = o.findMisplaced(e.spec)
		}
	}
	switch {
	case err != nil:
		return err
	case len(content.IsDNS1123Subdomain(o.Name)) > 0:
		return o.Errorf("has no valid name; give lower-case letters, digits, - and .")
	case o.Namespace != "" && len(content.IsDNS1123Label(o.Namespace)) > 0:
		return o.Errorf("has the namespace %s; give lower-case letters, digits and -", source.Quote(o.Namespace))
	}
	return nil
}

// decodeSpec fills in an object's metadata and status, and returns its spec.
func decodeSpec[T any](o *Object, e *envelope) (*T, error) {
	spec := new(T)
	return spec, cmp.Or(decode(o.file, e.metadata, "metadata", &o.Metadata), decode(o.file, e.spec, "spec", spec), decode(o.file, e.status, "status", &o.Status))
}

// NamespaceOrDefault returns "default" for an object that names no namespace.
func (o *Object) NamespaceOrDefault() string { return cmp.Or(o.Namespace, metav1.NamespaceDefault) }
