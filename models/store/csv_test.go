package store

import (
	"strings"
	"testing"
)

func TestCSVCellsStayText(t *testing.T) {
	var got strings.Builder
	err := WriteCSV(&got, []string{"=1+1", "+a", "-a", "@a", "\t=a"}, []string{"a=b", "", `a,"b"`, "0.5"})
	if want := "'=1+1,'+a,'-a,'@a,'\t=a\na=b,,\"a,\"\"b\"\"\",0.5\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", got.String(), err, want)
	}
}
