package kube

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/placespan/placespan/format/internal/source"
)

const (
	kindNode        = "Node"
	kindPod         = "Pod"
	kindDeployment  = "Deployment"
	kindStatefulSet = "StatefulSet"
	kindDaemonSet   = "DaemonSet"
	kindReplicaSet  = "ReplicaSet"
	kindVolume      = "PersistentVolume"
	kindBudget      = "PodDisruptionBudget"
	kindAutoscaler  = "HorizontalPodAutoscaler"
)

// apiGroups gives the API group of each kind that is read. Nothing else is
// decoded, and the types below have no field for commands or environments, so
// secrets cannot reach an output.
var apiGroups = map[string]string{
	kindNode: "", kindPod: "", kindVolume: "", "ReplicationController": "",
	kindDeployment: "apps", kindStatefulSet: "apps", kindDaemonSet: "apps", kindReplicaSet: "apps",
	kindAutoscaler: "autoscaling", kindBudget: "policy",
}

// object is the part of an API object that bears on placement. Its kind says which spec is set.
type object struct {
	kind string
	// A foreign object does not bear on placement, and has nothing but its kind.
	foreign bool
	metadata
	node       *corev1.NodeSpec
	pod        *podSpec
	controller *controllerSpec
	disk       *diskSpec
	budget     *budgetSpec
	status     status

	file   *source.File
	offset int
}

type metadata struct {
	Name        string            `json:"name"`
	Namespace   string            `json:"namespace"`
	Labels      map[string]string `json:"labels"`
	Annotations annotations       `json:"annotations"`
	Owners      []reference       `json:"ownerReferences"`
	Deleted     string            `json:"deletionTimestamp"`
}

type annotations struct {
	SafeToEvict  string `json:"cluster-autoscaler.kubernetes.io/safe-to-evict"`
	SafeVolumes  string `json:"cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"`
	NoScaleDown  string `json:"cluster-autoscaler.kubernetes.io/scale-down-disabled"`
	DoNotDisrupt string `json:"karpenter.sh/do-not-disrupt"`
	OwnSkew      string `json:"placespan/own-max-skew"`
}

type reference struct {
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	Controller bool   `json:"controller"`
}

type status struct {
	Phase              string              `json:"phase"`
	Allocatable        corev1.ResourceList `json:"allocatable"`
	ObservedGeneration int64               `json:"observedGeneration"`
	ReadyReplicas      int32               `json:"readyReplicas"`
	DisruptionsAllowed int32               `json:"disruptionsAllowed"`
}

type controllerSpec struct {
	Replicas *int32 `json:"replicas"`
	Template struct {
		Metadata metadata `json:"metadata"`
		Spec     podSpec  `json:"spec"`
	} `json:"template"`
	Paused         bool       `json:"paused"`
	Strategy       strategy   `json:"strategy"`
	UpdateStrategy strategy   `json:"updateStrategy"`
	Claims         []struct{} `json:"volumeClaimTemplates"`
	ScaleTarget    reference  `json:"scaleTargetRef"`
}

type strategy struct {
	Type          string `json:"type"`
	RollingUpdate struct {
		MaxUnavailable *intstr.IntOrString `json:"maxUnavailable"`
		MaxSurge       *intstr.IntOrString `json:"maxSurge"`
		Partition      int32               `json:"partition"`
	} `json:"rollingUpdate"`
}

func (o *object) errorf(format string, args ...any) error {
	return o.file.Errorf(o.offset, "%s %s "+format, append([]any{o.kind, source.Quote(o.Name)}, args...)...)
}

func (o *object) decode(e *envelope) error {
	var err error
	switch o.kind {
	case kindNode:
		o.node, err = decodeSpec[corev1.NodeSpec](o, e)
	case kindPod:
		o.pod, err = decodeSpec[podSpec](o, e)
	case kindVolume:
		o.disk, err = decodeSpec[diskSpec](o, e)
	case kindBudget:
		o.budget, err = decodeSpec[budgetSpec](o, e)
	default:
		// What has a status comes from the API server, which has checked it.
		if o.controller, err = decodeSpec[controllerSpec](o, e); err == nil && e.status.text == "" && o.kind != kindAutoscaler {
			err = o.findMisplaced(e.spec)
		}
	}
	switch {
	case err != nil:
		return err
	case len(content.IsDNS1123Subdomain(o.Name)) > 0:
		return o.errorf("has no valid name; give lower-case letters, digits, - and .")
	case o.Namespace != "" && len(content.IsDNS1123Label(o.Namespace)) > 0:
		return o.errorf("has the namespace %s; give lower-case letters, digits and -", source.Quote(o.Namespace))
	}
	return nil
}

// decodeSpec fills in an object's metadata and status, and returns its spec.
func decodeSpec[T any](o *object, e *envelope) (*T, error) {
	spec := new(T)
	return spec, cmp.Or(decode(o.file, e.metadata, "metadata", &o.metadata), decode(o.file, e.spec, "spec", spec), decode(o.file, e.status, "status", &o.status))
}

func (o *object) namespace() string { return cmp.Or(o.Namespace, metav1.NamespaceDefault) }
