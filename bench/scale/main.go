//go:build unix

// Command scale measures start-up, binary size and the generator. Run it from the bench module's root.
//
// Folders given as arguments are measured too: each must be a package of tools in a module that requires toolgen.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const runs = 7

func main() {
	flag.Parse()
	scratch := must(os.MkdirTemp("", "toolgen-scale-"))
	defer os.RemoveAll(scratch)
	root, toolgen := must(filepath.Abs("..")), filepath.Join(scratch, "toolgen")
	command(root, "go", "build", "-o", toolgen, "./cmd/toolgen")

	one := newModule(scratch, root, "one", map[string]string{"tools.go": oneTool})
	hundred := newModule(scratch, root, "hundred", map[string]string{"tools.go": manyTools(100)})
	thousand := newModule(scratch, root, "thousand", map[string]string{"tools.go": manyTools(1000), "main.go": startUp})

	fmt.Println("| Package | toolgen | Peak memory | go vet | Generated lines | Compile |\n|---|---|---|---|---|---|")
	for _, dir := range append([]string{one, hundred, thousand}, flag.Args()...) {
		measurePackage(toolgen, dir)
	}
	measureGrowth(toolgen, scratch, root)
	measureStartUp(thousand)
	measureSizes(scratch)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// outcome is one run of a program.
type outcome struct {
	elapsed time.Duration
	cpu     time.Duration // user and system, of its children too
	peakMB  int64         // of its largest process, the go command included
	output  []byte
}

func command(dir, name string, args ...string) outcome {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=-mod=mod -buildvcs=false")
	start := time.Now()
	output, err := cmd.CombinedOutput()
	if err != nil {
		log.Panicf("%s: %v\n%s", cmd, err, output)
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	peak := int64(usage.Maxrss) >> 10 //nolint:unconvert // It is 32 bits on some platforms.
	if runtime.GOOS == "darwin" {
		peak >>= 10
	}
	return outcome{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak, output}
}

func median(outcomes []outcome) outcome {
	slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.elapsed, b.elapsed) })
	return outcomes[len(outcomes)/2]
}

// measurePackage times each step after an edit, as in a developer's loop: the imports are cached, and the package is not.
func measurePackage(toolgen, dir string) {
	command(dir, toolgen)
	command(dir, "go", "vet", ".")
	path := filepath.Join(dir, "tools.go")
	source := must(os.ReadFile(path))
	write := func(content []byte) { must(0, os.WriteFile(path, content, 0o666)) }
	defer write(source)
	var generating, vetting, compiling []outcome
	for range runs {
		write(fmt.Appendf(slices.Clone(source), "\n// %d\n", time.Now().UnixNano()))
		generating = append(generating, command(dir, toolgen))
		vetting = append(vetting, command(dir, "go", "vet", "."))
		write(fmt.Appendf(slices.Clone(source), "\n// %d\n", time.Now().UnixNano()))
		compiling = append(compiling, command(dir, "go", "list", "-export", "."))
	}
	lines := bytes.Count(must(os.ReadFile(filepath.Join(dir, "tools_gen.go"))), []byte("\n"))
	fmt.Printf("| %s | %.2f s | %d MB | %.2f s | %d | %.2f s |\n", filepath.Base(dir), median(generating).elapsed.Seconds(),
		median(generating).peakMB, median(vetting).elapsed.Seconds(), lines, median(compiling).elapsed.Seconds())
}

func newModule(scratch, root, name string, files map[string]string) string {
	dir := filepath.Join(scratch, name)
	must(0, os.Mkdir(dir, 0o777))
	files["go.mod"] = fmt.Sprintf("module example.test/app\n\ngo 1.26.0\n\nrequire %[1]s v0.0.0\n\nreplace %[1]s => %q\n", module, root)
	files["go.sum"] = string(must(os.ReadFile(filepath.Join(root, "go.sum"))))
	for file, text := range files {
		must(0, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o666))
	}
	return dir
}
