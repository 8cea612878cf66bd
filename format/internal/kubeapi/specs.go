package kubeapi

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// PodSpec is that of a pod or a template.
type PodSpec struct {
	Needs
	NodeName      string                            `json:"nodeName"`
	SchedulerName string                            `json:"schedulerName"`
	NodeSelector  map[string]string                 `json:"nodeSelector"`
	Affinity      corev1.Affinity                   `json:"affinity"`
	Tolerations   []corev1.Toleration               `json:"tolerations"`
	Spreads       []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints"`
	Volumes       []Volume                          `json:"volumes"`
	Gates         []struct{}                        `json:"schedulingGates"`
	DeviceClaims  []struct{}                        `json:"resourceClaims"`
}

// Needs is the part of a spec that decides what a pod takes of its node.
type Needs struct {
	HostNetwork    bool                         `json:"hostNetwork"`
	Containers     []Container                  `json:"containers"`
	InitContainers []Container                  `json:"initContainers"`
	Resources      *corev1.ResourceRequirements `json:"resources"`
	Overhead       corev1.ResourceList          `json:"overhead"`
}

// Container has no image, command or environment.
type Container struct {
	Resources     corev1.ResourceRequirements    `json:"resources"`
	RestartPolicy *corev1.ContainerRestartPolicy `json:"restartPolicy"`
	Ports         []corev1.ContainerPort         `json:"ports"`
}

// Volume has the sources of a pod's volume that are understood. Any other may be tied to a node.
type Volume struct {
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

// IsStorage reports whether the volume may be tied to a node or a zone.
func (v *Volume) IsStorage() bool {
	return v.EmptyDir == nil && cmp.Or(v.HostPath, v.ConfigMap, v.Secret, v.Projected, v.DownwardAPI, v.Image, v.NFS) == nil
}

// IsHostPath reports whether it is a file or folder of the node.
func (v *Volume) IsHostPath() bool { return v.HostPath != nil }

// IsScratchDisk reports whether it is an emptyDir on disk.
func (v *Volume) IsScratchDisk() bool {
	return v.EmptyDir != nil && v.EmptyDir.Medium != corev1.StorageMediumMemory
}

// Claim names a PersistentVolumeClaim.
type Claim struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// DiskSpec is that of a PersistentVolume.
type DiskSpec struct {
	Claim        Claim                               `json:"claimRef"`
	AccessModes  []corev1.PersistentVolumeAccessMode `json:"accessModes"`
	NodeAffinity corev1.VolumeNodeAffinity           `json:"nodeAffinity"`
	CSI          *struct{}                           `json:"csi"`
	NFS          *struct{}                           `json:"nfs"`
}

// BudgetSpec is that of a PodDisruptionBudget.
type BudgetSpec struct {
	Selector       *metav1.LabelSelector `json:"selector"`
	MinAvailable   *intstr.IntOrString   `json:"minAvailable"`
	MaxUnavailable *intstr.IntOrString   `json:"maxUnavailable"`
}

// ControllerSpec has the fields of all controllers, and of an autoscaler.
type ControllerSpec struct {
	Replicas *int32 `json:"replicas"`
	Template struct {
		Metadata Metadata `json:"metadata"`
		Spec     PodSpec  `json:"spec"`
	} `json:"template"`
	Paused         bool       `json:"paused"`
	Strategy       Strategy   `json:"strategy"`
	UpdateStrategy Strategy   `json:"updateStrategy"`
	Claims         []struct{} `json:"volumeClaimTemplates"`
	ScaleTarget    Reference  `json:"scaleTargetRef"`
}

// Strategy says how a controller replaces its pods.
type Strategy struct {
	Type          string `json:"type"`
	RollingUpdate struct {
		MaxUnavailable *intstr.IntOrString `json:"maxUnavailable"`
		MaxSurge       *intstr.IntOrString `json:"maxSurge"`
		Partition      int32               `json:"partition"`
	} `json:"rollingUpdate"`
}
