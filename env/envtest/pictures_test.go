package envtest_test

import (
	"testing"

	"github.com/pounce/pounce/env"
)

var pictureFaults = map[string]struct {
	want  string
	spoil func(*env.Picture)
}{
	"blank":     {"no shapes", func(p *env.Picture) { p.Shapes = nil }},
	"formless":  {"unknown form", func(p *env.Picture) { p.Shapes[0].Form = "star" }},
	"roleless":  {"unknown role", func(p *env.Picture) { p.Shapes[0].Role = "" }},
	"tiny":      {"positive size", func(p *env.Picture) { p.Shapes[0].Size = 0 }},
	"twins":     {"two shapes are the spot", func(p *env.Picture) { p.Shapes[0].Spot = "b1" }},
	"shrinking": {"not those of the start", func(p *env.Picture) { p.Shapes = p.Shapes[:1+len(p.Clicks)] }},
	"eager":     {"clicks for 5 actions, but 4", func(p *env.Picture) { p.Clicks[stripCells] = []string{"a1"} }},
	"astray":    {"one or two spots", func(p *env.Picture) { p.Clicks[1] = []string{"z9"} }},
	"ambiguous": {"cannot tell a1 from b1", func(p *env.Picture) { p.Clicks[1] = []string{"a1", "b1"} }},
}

func (s *strip) Picture() env.Picture {
	picture := env.Picture{Clicks: map[env.Action][]string{}}
	for cell := range stripCells {
		picture.Shapes = append(picture.Shapes, env.Shape{
			Form: env.SquareForm, Role: env.Ground, At: env.Point{X: float64(cell)}, Size: 1, Spot: env.CellName(0, cell),
		})
	}
	for _, action := range s.Legal(nil) {
		picture.Clicks[action] = []string{env.CellName(0, int(action))}
	}
	if fault, ok := pictureFaults[s.fault]; ok {
		fault.spoil(&picture)
	}
	return picture
}

func TestFaultyPicturesFail(t *testing.T) {
	for name, fault := range pictureFaults {
		t.Run(name, func(t *testing.T) { wantFault(t, makeGame(t, "strip:gone=4,fault="+name), fault.want) })
	}
}
