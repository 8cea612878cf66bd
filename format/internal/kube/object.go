package kube

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/yamljson"
	"github.com/placespan/placespan/solve"
)

const (
	kindNode        = "Node"
	kindPod         = "Pod"
	kindDeployment  = "Deployment"
	kindStatefulSet = "StatefulSet"
	kindDaemonSet   = "DaemonSet"
	kindReplicaSet  = "ReplicaSet"
	kindAutoscaler  = "HorizontalPodAutoscaler"
)

// groups gives the API group of each kind that is read. Nothing else is
// decoded, and the types below have no field for commands or environments, so
// secrets cannot reach an output.
var groups = map[string]string{
	kindNode: "", kindPod: "", "ReplicationController": "",
	kindDeployment: "apps", kindStatefulSet: "apps", kindDaemonSet: "apps", kindReplicaSet: "apps",
	kindAutoscaler: "autoscaling",
}

// object is the part of an API object that bears on placement. Its kind says which spec is set.
type object struct {
	kind string
	metadata
	node       *corev1.NodeSpec
	pod        *podSpec
	controller *controllerSpec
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
	Phase       corev1.PodPhase     `json:"phase"`
	Allocatable corev1.ResourceList `json:"allocatable"`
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
		MaxUnavailable jsontext.Value `json:"maxUnavailable"`
		Partition      int32          `json:"partition"`
	} `json:"rollingUpdate"`
}

func (o *object) errorf(format string, args ...any) error {
	return o.file.Errorf(o.offset, "%s %s "+format, append([]any{o.kind, source.Quote(o.Name)}, args...)...)
}

// readObjects returns the objects of a file in order, with lists unpacked.
func readObjects(f *source.File) (objects []*object, err error) {
	if !strings.HasPrefix(strings.TrimSpace(f.Text), "{") || strings.HasPrefix(source.Extension(f.Name), ".y") {
		if f, err = yamljson.ConvertStream(f); err != nil {
			return nil, err
		}
	}
	c := jsonscan.New(f)
	for c.Err == nil && c.Peek() != 0 {
		objects = append(objects, readObject(&c, "")...)
	}
	return objects, c.Err
}

// envelope is an object whose kind is not yet known.
type envelope struct {
	kind, apiVersion       string
	items                  jsonscan.Outline
	metadata, spec, status part
}

// part is a value that has not been decoded.
type part struct {
	offset int
	text   string
}

func readEnvelope(c *jsonscan.Cursor) (e envelope) {
	if c.Peek() != '{' { // the cursor's own message would quote the text
		c.Failf(c.Offset(), "this is not a Kubernetes object; give manifests, or the output of kubectl get with -o json")
	}
	for more := c.Open(jsonscan.Map); more; more = c.Next(jsonscan.Map) {
		switch key := c.Key(); {
		case c.Null():
		case key == "kind":
			e.kind = c.Text()
		case key == "apiVersion":
			e.apiVersion = c.Text()
		case key == "items":
			e.items = c.Outline()
		case key == "metadata":
			e.metadata = part{c.Offset(), c.Raw()}
		case key == "spec":
			e.spec = part{c.Offset(), c.Raw()}
		case key == "status":
			e.status = part{c.Offset(), c.Raw()}
		default:
			c.Skip()
		}
	}
	return e
}

// readObject reads an object or a list. The items of a typed list, such as a PodList, may omit their kind.
func readObject(c *jsonscan.Cursor, impliedKind string) (objects []*object) {
	start := c.Offset()
	e := readEnvelope(c)
	kind := cmp.Or(e.kind, impliedKind)
	itemKind, isList := strings.CutSuffix(kind, "List")
	group, known := groups[kind]
	switch {
	case c.Err != nil:
	case kind == "" && (e.spec.text != "" || e.metadata.text != "" || e.items.Given()):
		c.Failf(start, "this object has no kind; add it")
	case !known && kind != "List" && misspelt(kind) != "":
		c.Failf(start, "the kind %s is not known; write it as %s", source.Quote(kind), misspelt(kind))
	case isList:
		defer c.Seek(c.Mark())
		for _, found := range jsonscan.ReadList(c, &e.items, solve.MaxItems, func(c *jsonscan.Cursor) func(*[]*object) {
			return func(found *[]*object) { *found = readObject(c, itemKind) }
		}) {
			objects = append(objects, found...)
		}
	case known && (!strings.Contains(e.apiVersion, "/") || strings.HasPrefix(e.apiVersion, group+"/")):
		o := &object{kind: kind, file: c.File, offset: start}
		c.Fail(o.decode(&e))
		return []*object{o}
	}
	return objects
}

// misspelt returns the kind that differs from an unknown one only in letter
// case or stray marks. Passing over such an object would drop pods from the plan.
func misspelt(kind string) string {
	word := strings.TrimFunc(kind, func(r rune) bool { return !unicode.IsLetter(r) })
	for known := range groups {
		if strings.EqualFold(word, known) {
			return known
		}
	}
	if strings.EqualFold(word, "List") {
		return "List"
	}
	return ""
}

func (o *object) decode(e *envelope) error {
	err := decode(o.file, e.metadata, "metadata", &o.metadata)
	switch o.kind {
	case kindNode:
		o.node = new(corev1.NodeSpec)
		err = cmp.Or(err, decode(o.file, e.spec, "spec", o.node), decode(o.file, e.status, "status", &o.status))
	case kindPod:
		o.pod = new(podSpec)
		err = cmp.Or(err, decode(o.file, e.spec, "spec", o.pod), decode(o.file, e.status, "status", &o.status))
	default:
		o.controller = new(controllerSpec)
		err = cmp.Or(err, decode(o.file, e.spec, "spec", o.controller))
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

func (o *object) namespace() string { return cmp.Or(o.Namespace, metav1.NamespaceDefault) }
