package store

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	topFiles = []string{ConfigFile, MetricsFile, FindingsFile, EventsFile, LatestFile, BestFile, StudyFile, BestConfigFile, lockFile}
	folders  = []string{checkpointsDir, StatesDir, trialsDir}

	numberedFile = regexp.MustCompile(`^[0-9-]+\.(safetensors|gob\.gz|json)$`)
	// A draft has the name of its file, and then many digits.
	draftName = regexp.MustCompile(`^(.*[^0-9])[0-9]{5,}$`)
)

// isOwnName says whether runs or studies have a file of that name.
func isOwnName(name string) bool {
	folder, file := filepath.Dir(name), strings.ToLower(filepath.Base(name))
	return folder == "." && slices.Contains(topFiles, file) || slices.Contains(folders, folder) && numberedFile.MatchString(file)
}

// isOwned says whether a path is that of a file of a run or a study, written yet or not.
func isOwned(path string) bool {
	path, _ = filepath.Abs(path)
	for _, dir := range []Dir{Dir(filepath.Dir(path)), Dir(filepath.Dir(filepath.Dir(path)))} {
		if name, _ := filepath.Rel(string(dir), path); isOwnName(name) && (dir.IsRun() || dir.IsStudy()) {
			return true
		}
	}
	return false
}

// Sweep removes the drafts that a kill left in a run or a study.
func (c *Claim) Sweep() error {
	c.sweepScratch()
	var drafts []string
	for _, folder := range append([]string{"."}, folders...) {
		for _, name := range c.glob(folder, "*[0-9]") {
			if parts := draftName.FindStringSubmatch(name); parts != nil && isOwnName(parts[1]) {
				drafts = append(drafts, name)
			}
		}
	}
	return c.Remove(drafts...)
}
