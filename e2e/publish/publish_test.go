package publish

import (
	"crypto/x509"
	"debug/elf"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	guide        = "docs/guides/install.md"
	thisPlatform = runtime.GOOS + "/" + runtime.GOARCH
	rootsFile    = "etc/ssl/certs/ca-certificates.crt"
)

var platforms = flag.String(
	"platforms",
	"",
	"the platforms to publish, with spaces between them; without any, the tests skip",
)

func TestMain(m *testing.M) { harness.Main(m) }

func newEnv(t *testing.T) *harness.Env {
	if *platforms == "" {
		t.Skip(`run "make test-image"`)
	}
	if !slices.Contains(strings.Fields(*platforms), thisPlatform) {
		t.Fatalf("PLATFORMS must include %s, so that this machine can run the binaries", thisPlatform)
	}
	return harness.New(t)
}

// inCheckout returns a command that runs as a maintainer would run it, with their Go and its caches.
func inCheckout(e *harness.Env, name string, args ...string) *exec.Cmd {
	cmd := e.Command(name, args...)
	cmd.Dir = e.RepoPath(".")
	// MAKEFLAGS would pass on the variables of the make that runs this test.
	cmd.Env = append(os.Environ(), "MAKEFLAGS=", "PLATFORMS="+*platforms)
	return cmd
}

func (r registry) publish(variables ...string) (string, error) {
	cmd := inCheckout(r.Env, "make", append([]string{"publish"}, variables...)...)
	cmd.Env = append(cmd.Env, r.clientEnv...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return string(output), fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return string(output), nil
}

func TestPublishAndInstall(t *testing.T) {
	e := newEnv(t)
	r := startRegistry(t, e)
	address := r.host + "/team"

	for variable, want := range map[string]string{
		"REGISTRY=":                       "name the registry",
		"REGISTRY=https://" + address:     "no scheme or tag",
		"REGISTRY=" + address + ":latest": "no scheme or tag",
		"PLAIN_HTTP=yes":                  "true or false",
		"PLATFORMS=darwin/arm64":          "the image is for Linux",
		"REGISTRY=" + address:             "auth login " + r.host,
	} {
		output, err := r.publish("REGISTRY="+address, variable)
		e.Equal("whether "+variable+" fails", err != nil, true)
		e.Contains("the output with "+variable, output, want)
		e.Equal("whether "+variable+" starts a build", strings.Contains(output, "Building linux"), false)
	}

	r.logIn()
	output, err := r.publish("REGISTRY=" + address)
	e.Must(err)
	repository := address + "/mooring"
	digest := r.crane("digest", repository+":"+e.Version())
	image := repository + ":" + e.Version() + "@" + digest
	chart := "oci://" + address + "/charts/mooring:" + strings.TrimPrefix(e.Version(), "v")
	e.Contains("the output", output, "Image: "+image, "Chart: "+chart)
	e.Equal("the image's tags", r.crane("ls", repository), e.Version())

	for platform := range strings.FieldsSeq(*platforms) {
		checkImage(t, r, image, platform)
	}
	checkInstall(t, r, chart, image)
	checkOverrides(r, chart, repository)

	// The same source gives the same image, also in a registry that has no TLS.
	output, err = r.publish("REGISTRY="+r.plainHost+"/other/", "PLAIN_HTTP=true")
	e.Must(err)
	e.Contains("the output", output, r.plainHost+"/other/mooring:"+e.Version()+"@"+digest)
}

// unpacked returns the folder into which checkImage unpacks a platform's image.
func unpacked(e *harness.Env, platform string) string { return e.Path(filepath.Base(platform)) }

// checkImage pulls one platform's image, checks what it holds, and runs each binary.
func checkImage(t *testing.T, r registry, image, platform string) {
	var config struct {
		OS, Architecture string
		Config           struct {
			User            string
			Entrypoint, Cmd []string
		}
	}
	r.Must(json.Unmarshal([]byte(r.crane("config", "--platform", platform, image)), &config))
	r.Equal("the platform", config.OS+"/"+config.Architecture, platform)
	r.Equal("the user", config.Config.User, "65532:65532")
	r.Equal("the command", append(config.Config.Entrypoint, config.Config.Cmd...), []string{
		"/bin/" + harness.ControllerBinary,
	})
	r.crane("validate", "--platform", platform, "--remote", image)

	root := unpacked(r.Env, platform)
	r.Must(os.Mkdir(root, 0o755))
	r.crane("export", "--platform", platform, image, root+".tar")
	r.Output(r.Command("tar", "-xpf", root+".tar", "-C", root))

	commands, err := os.ReadDir(r.RepoPath("cloud-controller-manager/cmd"))
	r.Must(err)
	want := []string{"644 LICENSE", "644 " + rootsFile, "755 bin", "755 etc", "755 etc/ssl", "755 etc/ssl/certs"}
	for _, command := range commands {
		want = append(want, "755 bin/"+command.Name())
	}
	files := r.Output(r.Command("find", root, "-mindepth", "1", "-printf", `%m %P\n`))
	got := strings.Split(strings.TrimSpace(files), "\n")
	r.Equal("the files for "+platform, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))

	roots, err := os.ReadFile(filepath.Join(root, rootsFile))
	r.Must(err)
	r.Equal("whether the CA roots parse", x509.NewCertPool().AppendCertsFromPEM(roots), true)

	for _, command := range commands {
		checkBinary(t, r.Env, filepath.Join(root, "bin", command.Name()), platform)
	}
}

// checkBinary runs a binary, under QEMU if it is for another platform.
func checkBinary(t *testing.T, e *harness.Env, path, platform string) {
	machine, known := map[string]struct {
		elf      elf.Machine
		emulator string
	}{
		"linux/amd64": {elf.EM_X86_64, "qemu-x86_64-static"},
		"linux/arm64": {elf.EM_AARCH64, "qemu-aarch64-static"},
	}[platform]
	if !known {
		t.Fatalf("add %s to the platforms that checkBinary knows", platform)
	}
	file, err := elf.Open(path)
	e.Must(err)
	e.Equal("the machine of "+path, file.Machine, machine.elf)
	// The image has no dynamic linker.
	e.Equal("whether "+path+" is static", file.Section(".interp") == nil, true)
	e.Must(file.Close())

	cmd := e.Command(path, "--version")
	if platform != thisPlatform {
		emulator, err := exec.LookPath(machine.emulator)
		if err != nil {
			t.Logf("%s: %s was not run, because %s is not on PATH", platform, filepath.Base(path), machine.emulator)
			return
		}
		cmd = e.Command(emulator, path, "--version")
	}
	version := e.Output(cmd)
	e.Contains("the version of "+path, version, " "+e.Version())
	t.Logf("%s: %s", platform, version)
}

// checkInstall follows the guide, and then runs the image's controller as the kubelet would.
func checkInstall(t *testing.T, r registry, chart, image string) {
	r.Install("helm", r.Tool("helm"))
	documented := func(page, heading string) {
		cmd := r.Shell(harness.CodeBlocks(t, page, heading, "sh")[0])
		cmd.Env = append(cmd.Env, "CHART="+chart)
		r.run(cmd)
	}
	wantImages := func() {
		images := r.Kubectl("get", "deployments,daemonsets", "--namespace=kube-system", "--output=jsonpath={..image}")
		r.Equal("the images of the controller and the node agent", images, image+" "+image)
	}
	documented(guide, "3. Install")
	wantImages()
	documented("docs/guides/upgrade.md", "Upgrade")
	wantImages()

	fromCheckout := r.Command(r.Tool("helm"), "upgrade", "mooring", r.Chart(), "--namespace=kube-system")
	refusal, _ := fromCheckout.CombinedOutput()
	r.Contains("an upgrade to the checkout's chart", string(refusal), "Upgrade with the published chart")
	wantImages()

	var deployment appsv1.Deployment
	r.Must(
		r.Kube.Get(r.Context(), client.ObjectKey{Namespace: "kube-system", Name: harness.ControllerBinary}, &deployment),
	)
	r.WaitGranted(&deployment, r.Objects(r.Helm("get", "manifest", "mooring", "--namespace=kube-system")))
	program := filepath.Join(unpacked(r.Env, thisPlatform), deployment.Spec.Template.Spec.Containers[0].Command[0])
	r.Start(
		harness.Program(program),
		harness.AsDeployed(&deployment),
		harness.Setting("DO_ACCESS_TOKEN_FILE", ""),
		harness.Args("--bind-address=127.0.0.1", "--secure-port=0", "--leader-elect=false"),
	)
	r.CreateService("web").WaitReady()
	r.WantTotals(1, 0)
}

// checkOverrides checks that the published digest never wins over an image that the user names.
func checkOverrides(r registry, chart, repository string) {
	otherDigest := "sha256:" + strings.Repeat("1", 64)
	for value, want := range map[string]string{
		"image.tag=mine":                      repository + ":mine",
		"image.repository=example.com/mirror": "example.com/mirror:" + r.Version(),
		"image.digest=" + otherDigest:         repository + ":" + r.Version() + "@" + otherDigest,
	} {
		r.Contains("the chart with "+value, r.helm("template", "mooring", chart, "--set="+value), `image: "`+want+`"`)
	}
}

func TestKrewInstallsThePlugin(t *testing.T) {
	e := newEnv(t)
	dist := e.Path("dist")
	downloads := httptest.NewServer(http.FileServer(http.Dir(dist)))
	t.Cleanup(downloads.Close)
	release := inCheckout(e, "bash", append([]string{"releases/package.sh", dist}, strings.Fields(*platforms)...)...)
	release.Env = append(release.Env, "RELEASE_URL="+downloads.URL)
	e.Output(release)

	// With no index at all, krew would clone its public one.
	index := e.Path("index")
	e.Output(e.Command("git", "init", index))
	e.Output(e.Command("git", "-C", index, "-c", "user.name=test", "-c", "user.email=test@example.com",
		"commit", "--allow-empty", "--message=Start an empty index"))

	for platform := range strings.FieldsSeq(*platforms) {
		arch := filepath.Base(platform)
		root := e.Path("krew-" + arch)
		krew := func(args ...string) {
			cmd := e.Command(e.Tool("kubectl-krew"), args...)
			cmd.Env = append(cmd.Env, "KREW_ROOT="+root, "KREW_ARCH="+arch, "KREW_NO_UPGRADE_CHECK=1")
			// Git may read only local repositories.
			cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=file")
			e.Output(cmd)
		}
		krew("index", "add", "default", index)
		krew("install", "--manifest-url="+downloads.URL+"/mooring.yaml")
		checkBinary(t, e, filepath.Join(root, "bin", harness.PluginBinary), platform)
	}
}
