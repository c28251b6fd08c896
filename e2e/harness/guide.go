package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mooring-ccm/mooring/e2e/tools"
)

// CodeBlocks returns the blocks in a language under a page's second-level heading, of which
// the beginning is enough. The page's path is from the repository's root. It fails if there is none.
func CodeBlocks(t T, page, heading, language string) (blocks []string) {
	t.Helper()
	root, err := tools.Root()
	if err != nil {
		t.Fatalf("%v", err)
	}
	text, err := os.ReadFile(filepath.Join(root, page))
	if err != nil {
		t.Fatalf("%v", err)
	}
	_, section, _ := strings.Cut(string(text), "\n## "+heading)
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s block under %q", page, language, heading)
	}
	return blocks
}

// Install puts a program on the PATH of Shell under that name, and returns the folder.
func (e *Env) Install(name, path string) string {
	e.t.Helper()
	dir := e.Path("bin")
	e.Must(os.MkdirAll(dir, 0o700))
	if err := os.Symlink(path, filepath.Join(dir, name)); !os.IsExist(err) {
		e.Must(err)
	}
	return dir
}

// InstallKubectl is Install for kubectl and the plugin.
func (e *Env) InstallKubectl() string {
	e.t.Helper()
	e.Install("kubectl", e.Tool("kubectl"))
	return e.Install(PluginBinary, e.Binary(PluginBinary))
}

// Shell is Command for a script that stops at the first failure, with kubectl and the plugin on its PATH.
// CHART, which the guides use, is the chart in the checkout.
func (e *Env) Shell(script string) *exec.Cmd {
	e.t.Helper()
	cmd := e.Command("/bin/sh", "-ec", script)
	cmd.Env = append(cmd.Env, "PATH="+e.InstallKubectl()+":"+e.settings()["PATH"], "CHART="+e.Chart())
	return cmd
}

// RunGuide writes the files, runs the commands under a heading of a page, and returns their stdout.
func (e *Env) RunGuide(page, heading string, files map[string]string) (output string) {
	e.t.Helper()
	for name, content := range files {
		e.WriteFile(name, content)
	}
	for i, block := range CodeBlocks(e.t, page, heading, "sh") {
		if i > 0 { // A reader takes a moment, in which the controller catches up.
			e.Settled()
		}
		output += e.Output(e.Shell(block))
	}
	return output
}
