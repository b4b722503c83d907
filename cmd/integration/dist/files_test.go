// These tests hold the files of make dist to their formats, and use this system's as a person with no
// Go would. make test-dist runs them.
package dist

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	root = "../../.."
	host = runtime.GOOS + "_" + runtime.GOARCH
)

// systems has, for each target, the platform of its wheel and the processor that its program's header names.
var systems = map[string]struct {
	platform  string
	processor any
}{
	"linux_amd64":   {"manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64", elf.EM_X86_64},
	"linux_arm64":   {"manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64", elf.EM_AARCH64},
	"darwin_amd64":  {"macosx_12_0_x86_64", macho.CpuAmd64},
	"darwin_arm64":  {"macosx_12_0_arm64", macho.CpuArm64},
	"windows_amd64": {"win_amd64", uint16(pe.IMAGE_FILE_MACHINE_AMD64)},
	"windows_arm64": {"win_arm64", uint16(pe.IMAGE_FILE_MACHINE_ARM64)},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// release is the folder that make dist wrote.
type release struct {
	dir, version string
	targets      []string
}

func built(t *testing.T) release {
	dir := os.Getenv("TEST_DIST")
	if dir == "" {
		t.Skip("make test-dist runs it")
	}
	targets := cmp.Or(os.Getenv("TEST_TARGETS"), strings.Join(slices.Sorted(maps.Keys(systems)), ","))
	return release{dir, run(t, root, nil, "sh", ".ci/version"), strings.Split(targets, ",")}
}

// pythonVersion is the version in PEP 440's normal form.
func (r release) pythonVersion() string { return strings.Replace(r.version, "-dev.", ".dev", 1) }

func (r release) archive(target string) string {
	if strings.HasPrefix(target, "windows") {
		return filepath.Join(r.dir, "pounce_"+r.version+"_"+target+".zip")
	}
	return filepath.Join(r.dir, "pounce_"+r.version+"_"+target+".tar.gz")
}

func (r release) wheel(target string) string {
	return filepath.Join(r.dir, "pounce_gym-"+r.pythonVersion()+"-py3-none-"+systems[target].platform+".whl")
}

func (r release) npm() string { return filepath.Join(r.dir, "pounce-"+r.version+".tgz") }

// run returns what a command prints. With no environment given, it has the test's.
func run(t *testing.T, dir string, environment []string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir, command.Env, command.Stderr = dir, environment, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &complaints)
	}
	return strings.TrimSpace(string(output))
}

type member struct {
	data []byte
	mode fs.FileMode
}

func unpack(path string) map[string]member {
	packed, members := bytes.NewReader(must(os.ReadFile(path))), map[string]member{}
	if !strings.HasSuffix(path, "gz") {
		for _, file := range must(zip.NewReader(packed, packed.Size())).File {
			members[file.Name] = member{must(io.ReadAll(must(file.Open()))), file.Mode()}
		}
		return members
	}
	for files := tar.NewReader(must(gzip.NewReader(packed))); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return members
		}
		members[must(header, err).Name] = member{must(io.ReadAll(files)), header.FileInfo().Mode()}
	}
}

func wantLines(t *testing.T, name string, text []byte, want []string) {
	t.Helper()
	got := strings.Split(strings.TrimSpace(string(text)), "\n")
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("%s has\n%s\nwant\n%s", name, text, strings.Join(want, "\n"))
	}
}

func TestDistHasEachFileWithItsChecksum(t *testing.T) {
	r := built(t)
	paths := []string{r.npm()}
	for _, target := range r.targets {
		paths = append(paths, r.archive(target), r.wheel(target))
	}
	var sums []string
	for _, path := range paths {
		sums = append(sums, fmt.Sprintf("%x  %s", sha256.Sum256(must(os.ReadFile(path))), filepath.Base(path)))
	}
	wantLines(t, "checksums.txt", must(os.ReadFile(filepath.Join(r.dir, "checksums.txt"))), sums)
	if entries := must(os.ReadDir(r.dir)); len(entries) != len(paths)+1 {
		t.Errorf("there are other files among %v", entries)
	}
	var manifest struct {
		Name, Version string
		Private       bool
	}
	must(0, json.Unmarshal(unpack(r.npm())["package/package.json"].data, &manifest))
	if manifest.Name != "pounce" || manifest.Version != r.version || manifest.Private {
		t.Errorf("the npm package is %+v", manifest)
	}
}

func TestDistHoldsEachSystemsProgram(t *testing.T) {
	r := built(t)
	for _, target := range r.targets {
		t.Run(target, func(t *testing.T) {
			name := "pounce"
			if strings.HasPrefix(target, "windows") {
				name += ".exe"
			}
			program := unpack(r.archive(target))[name]
			if got := processor(t, target, program.data); got != systems[target].processor {
				t.Errorf("the program is for %v", got)
			}
			if must(buildinfo.Read(bytes.NewReader(program.data))).Path != "github.com/pounce/pounce/cmd/pounce" ||
				!bytes.Contains(program.data, []byte(r.version)) {
				t.Errorf("the program is not pounce %s", r.version)
			}
			wheel, prefix := unpack(r.wheel(target)), "pounce_gym-"+r.pythonVersion()
			script := wheel[prefix+".data/scripts/"+name]
			if !bytes.Equal(script.data, program.data) || script.mode&program.mode&0o111 != 0o111 {
				t.Errorf("the wheel's program differs from the archive's, or one may not be run: %v and %v", script.mode, program.mode)
			}
			checkWheel(t, wheel, prefix+".dist-info/", systems[target].platform)
		})
	}
}

func processor(t *testing.T, target string, program []byte) any {
	switch file := bytes.NewReader(program); {
	case strings.HasPrefix(target, "darwin"):
		return must(macho.NewFile(file)).Cpu
	case strings.HasPrefix(target, "windows"):
		return must(pe.NewFile(file)).Machine
	default:
		linux := must(elf.NewFile(file))
		if linux.Section(".interp") != nil {
			t.Error("the program needs a C library, and its wheel is for both glibc and musl")
		}
		return linux.Machine
	}
}

func checkWheel(t *testing.T, wheel map[string]member, info, platforms string) {
	record := []string{info + "RECORD,,"}
	for name, file := range wheel {
		if sum := sha256.Sum256(file.data); name != info+"RECORD" {
			record = append(record, fmt.Sprintf("%s,sha256=%s,%d", name, base64.RawURLEncoding.EncodeToString(sum[:]), len(file.data)))
		}
	}
	wantLines(t, "RECORD", wheel[info+"RECORD"].data, record)
	for platform := range strings.SplitSeq(platforms, ".") {
		if text := string(wheel[info+"WHEEL"].data); !strings.Contains(text, "Tag: py3-none-"+platform+"\n") {
			t.Errorf("WHEEL lacks %s:\n%s", platform, text)
		}
	}
	if _, typed := wheel["pounce_gym/py.typed"]; !typed {
		t.Error("the wheel lacks py.typed")
	}
}
