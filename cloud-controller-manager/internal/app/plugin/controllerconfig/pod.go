package controllerconfig

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
)

// pod is the controller's container as a kubelet would start it, as far as the user may read.
type pod struct {
	workload
	kube kubernetes.Interface

	env  map[string]string
	args []string
	// unread has the variables whose source could not be read.
	unread map[string]error
	// unreadSets has an error for each envFrom that could not be read.
	unreadSets []error
}

func readPod(ctx context.Context, kube kubernetes.Interface, w workload) *pod {
	p := &pod{workload: w, kube: kube, env: map[string]string{}, unread: map[string]error{}}
	container := w.container()
	for _, from := range container.EnvFrom {
		var data map[string]string
		var err error
		if from.SecretRef != nil {
			data, err = p.secret(ctx, from.SecretRef.Name, from.SecretRef.Optional)
		} else if from.ConfigMapRef != nil {
			data, err = p.configMap(ctx, from.ConfigMapRef.Name, from.ConfigMapRef.Optional)
		}
		if err != nil {
			p.unreadSets = append(p.unreadSets, err)
		}
		for key, value := range data {
			p.env[from.Prefix+key] = value
		}
	}
	for _, v := range container.Env {
		delete(p.unread, v.Name)
		value, err := p.value(ctx, v)
		p.env[v.Name] = value
		if err != nil {
			p.unread[v.Name] = err
		}
	}
	for _, arg := range slices.Concat(container.Command, container.Args) {
		p.args = append(p.args, p.expand(arg))
	}
	return p
}

func (p *pod) value(ctx context.Context, v corev1.EnvVar) (string, error) {
	from := v.ValueFrom
	switch {
	case from == nil:
		return p.expand(v.Value), nil
	case from.SecretKeyRef != nil:
		data, err := p.secret(ctx, from.SecretKeyRef.Name, from.SecretKeyRef.Optional)
		return data[from.SecretKeyRef.Key], err
	case from.ConfigMapKeyRef != nil:
		data, err := p.configMap(ctx, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
		return data[from.ConfigMapKeyRef.Key], err
	}
	return "", fmt.Errorf("%s is known only inside the Pod", v.Name)
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]+\)`)

// expand replaces $(NAME), but for the token, which must not get into a setting that may be printed.
func (p *pod) expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(ref string) string {
		if ref == "$$" {
			return "$"
		}
		name := ref[2 : len(ref)-1]
		value, isSet := p.env[name]
		if isSet && name != tokenVariable && p.unread[name] == nil {
			return value
		}
		return ref
	})
}

func (p *pod) secret(ctx context.Context, name string, optional *bool) (map[string]string, error) {
	secret, err := p.kube.CoreV1().Secrets(p.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, optional)
	}
	data := map[string]string{}
	for key, value := range secret.Data {
		data[key] = string(value)
	}
	return data, nil
}

func (p *pod) configMap(ctx context.Context, name string, optional *bool) (map[string]string, error) {
	cm, err := p.kube.CoreV1().ConfigMaps(p.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessOptional(err, optional)
	}
	return cm.Data, nil
}

func unlessOptional(err error, optional *bool) error {
	if apierrors.IsNotFound(err) && ptr.Deref(optional, false) {
		return nil
	}
	return err
}

// file returns what a Secret puts at a path in the container.
func (p *pod) file(ctx context.Context, file string) (string, error) {
	for _, mount := range p.container().VolumeMounts {
		rest, ok := strings.CutPrefix(path.Clean(file)+"/", path.Clean(mount.MountPath)+"/")
		if !ok {
			continue
		}
		inside := path.Join(mount.SubPath, rest)
		for _, source := range p.secretsIn(mount.Name) {
			key := inside
			if len(source.Items) > 0 {
				i := slices.IndexFunc(source.Items, func(item corev1.KeyToPath) bool { return path.Clean(item.Path) == inside })
				if i < 0 {
					continue
				}
				key = source.Items[i].Key
			}
			data, err := p.secret(ctx, source.Name, source.Optional)
			if err != nil || data[key] != "" {
				return data[key], err
			}
		}
	}
	return "", fmt.Errorf("no mounted Secret has the file that %s names", tokenFileVariable)
}

func (p *pod) secretsIn(volume string) []corev1.SecretProjection {
	var secrets []corev1.SecretProjection
	for _, v := range p.spec.Volumes {
		if v.Name != volume {
			continue
		}
		s := v.Secret
		if s != nil {
			name := corev1.LocalObjectReference{Name: s.SecretName}
			secret := corev1.SecretProjection{LocalObjectReference: name, Items: s.Items, Optional: s.Optional}
			secrets = append(secrets, secret)
		}
		for _, source := range cmp.Or(v.Projected, &corev1.ProjectedVolumeSource{}).Sources {
			if source.Secret != nil {
				secrets = append(secrets, *source.Secret)
			}
		}
	}
	return secrets
}
