package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// canonical returns a text that equal JSON values share, and "" for nil.
func canonical(v *jsontree.Value) string { return fingerprint(v, nil) }

// fingerprint is like canonical, but puts what each $ref leads to in root in
// place of its text, so that it changes when an entry of $defs does.
func fingerprint(v, root *jsontree.Value) string {
	if v == nil {
		return ""
	}
	p := printer{root: root}
	p.print(v)
	return p.out.String()
}

type printer struct {
	out      strings.Builder
	root     *jsontree.Value
	followed []*jsontree.Value
}

func (p *printer) print(v *jsontree.Value) {
	switch v.Kind {
	case jsontree.Number:
		fmt.Fprint(&p.out, number(v))
	case jsontree.String:
		p.out.WriteString(strconv.Quote(v.Text))
	case jsontree.Array:
		p.out.WriteByte('[')
		for _, item := range v.Items {
			p.print(item)
			p.out.WriteByte(',')
		}
		p.out.WriteByte(']')
	case jsontree.Object:
		p.out.WriteByte('{')
		byKey := func(a, b jsontree.Member) int { return cmp.Compare(a.Key, b.Key) }
		for _, m := range slices.SortedStableFunc(slices.Values(v.Members), byKey) {
			p.out.WriteString(strconv.Quote(m.Key))
			p.printMember(m)
			p.out.WriteByte(',')
		}
		p.out.WriteByte('}')
	default:
		p.out.WriteString(v.String())
	}
}

func (p *printer) printMember(m jsontree.Member) {
	var target *jsontree.Value
	if m.Key == "$ref" {
		target = schemas.Resolve(p.root, m.Value.Text)
	}
	if target == nil {
		p.print(m.Value)
	} else if i := slices.Index(p.followed, target); i >= 0 {
		fmt.Fprintf(&p.out, "#%d", i)
	} else {
		p.followed = append(p.followed, target)
		p.print(target)
	}
}

// number returns the value of a JSON number.
func number(v *jsontree.Value) decimal.Number {
	n, _ := decimal.Parse(v.Text) // The JSON parser has checked the grammar.
	return n
}
