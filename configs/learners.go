package configs

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"sync"
)

// Learner is an entry of the one registry of learners. Package train/learner makes the entries,
// and asks more of them than a config needs.
type Learner interface{ Schema() Schema }

// Schema is what a config needs to know of a learner.
type Schema struct {
	Algorithm Algorithm
	// Section names the learner's own keys, and Settings is a struct of their defaults. The yaml tag
	// of a field gives the key SECTION.TAG, and its validate tag gives the range, as in [Config].
	// A field is an int, a uint64, a float64, a bool, a string, a []string or a time.Duration.
	Section  string
	Settings any
	// Reads lists the sections and keys of Config that the learner reads, beyond loopReads.
	Reads []string
	// Needs has the keys of the section that have an effect only in some games, or beside some settings.
	Needs map[string]Need
	// Defaults, if set, changes the defaults of Config for this learner.
	Defaults func(*Config)
}

// loopReads are the sections and keys that have an effect whatever the learner.
var loopReads = []string{"game", "algorithm", "seed", "start_from", "workers", "budget", "selfplay.generation", "evaluation", "tune"}

// registry has its maps replaced and never changed, so that a reader may keep one.
var registry = struct {
	sync.Mutex
	learners map[Algorithm]Learner
	fields   map[string]reflect.StructField
}{learners: map[Algorithm]Learner{}, fields: sharedFields()}

func sharedFields() map[string]reflect.StructField {
	all := fieldsOf(reflect.TypeFor[Config](), "")
	maps.Copy(all, fieldsOf(reflect.TypeFor[Tune](), tunePrefix))
	return all
}

// fields maps each key, such as "budget.games", to its field of Config, of Tune or of a learner's section.
func fields() map[string]reflect.StructField {
	registry.Lock()
	defer registry.Unlock()
	return registry.fields
}

// Learners returns the registry, which must not be changed.
func Learners() map[Algorithm]Learner {
	registry.Lock()
	defer registry.Unlock()
	return registry.learners
}

// schemaOf is empty for a learner that this program lacks.
func schemaOf(algorithm Algorithm) Schema {
	if learner := Learners()[algorithm]; learner != nil {
		return learner.Schema()
	}
	return Schema{}
}

// algorithms lists the learners that a config may name, in order.
func algorithms() (names []string) {
	for algorithm := range Learners() {
		names = append(names, string(algorithm))
	}
	slices.Sort(names)
	return names
}

var word = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Register lets configs name a learner and give its keys. It is safe for concurrent use. It panics
// if the name is not a word in lower case, or is that of another learner or a section; if a field
// of the section cannot be a key; or if Reads lists an unknown key.
func Register(learner Learner) {
	registry.Lock()
	defer registry.Unlock()
	schema := learner.Schema()
	isKnown := func(name string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(registry.fields)), func(key string) bool { return isWithin(key, name) })
	}
	if registry.learners[schema.Algorithm] != nil {
		panic(fmt.Sprintf("configs: the learner %q is registered twice", schema.Algorithm))
	}
	for _, name := range []string{string(schema.Algorithm), schema.Section} {
		if isKnown(name) || !word.MatchString(name) {
			panic(fmt.Sprintf("configs: a learner cannot be named %q: choose a word in lower case that names no other learner or section", name))
		}
	}
	for _, read := range schema.Reads {
		if !isKnown(read) {
			panic(fmt.Sprintf("configs: %s reads %q, which is no key or section", schema.Algorithm, read))
		}
	}
	all := maps.Clone(registry.fields)
	for key, field := range fieldsOf(reflect.TypeOf(schema.Settings), schema.Section+".") {
		if !word.MatchString(nameOf(field)) || !slices.Contains(keyTypes, field.Type) {
			panic(fmt.Sprintf("configs: field %s of %s needs a yaml tag in lower case, and one of the types %v", field.Name, schema.Algorithm, keyTypes))
		}
		all[key] = field
	}
	registry.fields, registry.learners = all, maps.Clone(registry.learners)
	registry.learners[schema.Algorithm] = learner
}

// Section returns the settings of the learner's own section, of the type of its [Schema.Settings].
func (c Config) Section() any {
	defaults := schemaOf(c.Algorithm).Settings
	if reflect.TypeOf(c.section) != reflect.TypeOf(defaults) {
		return defaults
	}
	return c.section
}
