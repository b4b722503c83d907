package configs

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/pounce/pounce/env"
	"github.com/pounce/pounce/env/spec"
)

var update = flag.Bool("update", false, "rewrite the table of docs/config.md")

// TestConfigDocs holds the table to the keys, their defaults, their ranges and their comments.
func TestConfigDocs(t *testing.T) {
	const path, marker = "../docs/config.md", "<!-- Written by: go test ./configs -run TestConfigDocs -update -->\n"
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, got, found := strings.Cut(strings.ReplaceAll(string(raw), "\r\n", "\n"), marker)
	if !found {
		t.Fatalf("%s lacks the line %s", path, marker)
	}
	table := keyTable{t: t, comments: fieldComments(t), defaults: defaultTexts(t)}
	want := "\n| key | default | values | meaning | in the papers |\n|---|---|---|---|---|\n" +
		table.rows(reflect.TypeFor[Config](), "")
	for _, name := range algorithms() {
		schema := schemaOf(Algorithm(name))
		want += table.rows(reflect.TypeOf(schema.Settings), schema.Section+".")
	}
	want += table.rows(reflect.TypeFor[Tune](), tunePrefix)
	if *update {
		if err := os.WriteFile(path, []byte(prose+marker+want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if got != want {
		t.Errorf("%s is out of date: run go test ./configs -run TestConfigDocs -update", path)
	}
}

// fieldComments maps names such as "configs.Budget.Games" to their comments.
func fieldComments(t *testing.T) map[string]string {
	comments := map[string]string{}
	for _, name := range append(must(filepath.Glob("../train/*/*.go")), "config.go", "study.go") {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		var section string
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				section = file.Name.Name + "." + node.Name.Name
			case *ast.Field:
				if node.Doc != nil && node.Names != nil {
					comments[section+"."+node.Names[0].Name] = strings.Join(strings.Fields(node.Doc.Text()), " ")
				}
			}
		}
	}
	return comments
}

// A bare board is Dara's with two planes.
func init() {
	env.Register(env.Definition{Name: "bare", New: func(*spec.Values) (*env.Game, error) {
		game := *must(env.Make("dara"))
		game.Planes = game.Planes[:2]
		return &game, nil
	}})
}

// defaultTexts gives each key's default, followed by the cases in which it is another.
func defaultTexts(t *testing.T) map[string]string {
	usual, err := env.Make("dara")
	if err != nil {
		t.Fatal(err)
	}
	randomStart, noGrid := *usual, *usual
	randomStart.RandomStart, noGrid.Grid = true, nil

	base := describe(reflect.ValueOf(defaults(AlphaZero, usual, "")), "")
	maps.Copy(base, describe(reflect.ValueOf(tuneDefaults), tunePrefix))
	for algorithm := range Learners() {
		schema := schemaOf(algorithm)
		maps.Copy(base, describe(reflect.ValueOf(schema.Settings), schema.Section+"."))
	}
	texts := map[string]string{}
	for key, text := range base {
		texts[key] = cmp.Or(text, "none")
	}
	for _, other := range []struct {
		when   string
		config Config
	}{
		{"for td", defaults(TD, usual, "")}, {"for dqn", defaults(DQN, usual, "")}, {"for ppo", defaults(PPO, usual, "")}, {"for qlearning", defaults(QLearning, usual, "")},
		{"with random starts", defaults(AlphaZero, &randomStart, "")}, {"with no grid", defaults(AlphaZero, &noGrid, "")},
		{"on a bare board", defaults(AlphaZero, must(env.Make("bare")), "")},
	} {
		for key, text := range other.config.describe() {
			if text != base[key] && key != "algorithm" && key != "game" {
				texts[key] += "; " + text + " " + other.when
			}
		}
	}
	texts["selfplay.discount"] += ", and with dice"
	texts["budget.work"] += " and auto"
	texts["game"], texts["algorithm"] = "required", string(Auto)
	texts["selfplay.generation"] = strings.Replace(texts["selfplay.generation"], ";", "; about 3,000 moves' worth for td;", 1)
	return texts
}

type keyTable struct {
	t                  *testing.T
	comments, defaults map[string]string
}

func (k keyTable) rows(section reflect.Type, prefix string) (text string) {
	for field := range section.Fields() {
		if !field.IsExported() {
			continue
		}
		key := prefix + nameOf(field)
		if field.Type.Kind() == reflect.Struct {
			text += k.rows(field.Type, key+".")
			continue
		}
		comment, ok := strings.CutPrefix(k.comments[section.String()+"."+field.Name], field.Name+" ")
		if !ok {
			comment, ok = strings.CutPrefix(comment, field.Name+", ")
		}
		if !ok {
			k.t.Fatalf("%s.%s needs a comment that begins with its name", section.Name(), field.Name)
		}
		meaning, paper, _ := strings.Cut(strings.TrimPrefix(comment, "is "), " Paper: ")
		for sibling := range section.Fields() {
			meaning = regexp.MustCompile(`([^.]) `+sibling.Name+`\b`).ReplaceAllString(meaning, "$1 `"+prefix+nameOf(sibling)+"`")
		}
		text += fmt.Sprintf("| `%s` | %s | %s | %s | %s |\n",
			key, k.defaults[key], strings.TrimPrefix(allowed(field), "a "), strings.ToUpper(meaning[:1])+meaning[1:], strings.TrimSuffix(paper, "."))
	}
	return text
}
