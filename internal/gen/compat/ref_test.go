package compat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// document returns a root with one property, x. Defs are names and schemas in turn.
func document(x string, defs ...string) string {
	var members []string
	for def := range slices.Chunk(defs, 2) {
		members = append(members, fmt.Sprintf("%q:%s", def[0], def[1]))
	}
	return with(object("x", x), `"$defs":{`+strings.Join(members, ",")+`}`)
}

func TestReferences(t *testing.T) {
	node := func(value, next string) string { return object("value", value, "next?", next) }
	list := document(ref("A"), "A", node(num, ref("A")))
	expression := func(leaf string) string {
		return document(ref("E"), "E", anyOf(tagged("not", "of", ref("E")), tagged("all", "of", array(ref("E"))), tagged("is", "n", leaf)))
	}
	// Comparing A assumes that it holds, and finds on that ground that B does. Both fail.
	mutual := func(leaf string) string {
		return document(object("a", ref("A"), "b", anyOf(ref("B"), object("c", str))), "A", object("b?", ref("B"), "v", leaf), "B", object("a?", ref("A")))
	}
	for name, test := range map[string]struct {
		before, after string
		want          verdicts
		lines         []string
	}{
		"renamed":  {list, document(ref("B"), "B", node(num, ref("B"))), same, nil},
		"escaped":  {list, document(ref("a~1b%5BT%5D"), "a/b[T]", node(num, ref("a~1b[T]"))), same, nil},
		"unrolled": {list, document(node(num, ref("B")), "B", node(num, node(num, ref("B")))), same, nil},
		"root":     {node(num, `{"$ref":"#"}`), with(ref("A"), `"$defs":{"A":`+node(num, ref("A"))+`}`), same, nil},
		"inlined": {
			document(with(ref("A"), `"description":"D","minProperties":1`), "A", mapOf(str)),
			document(with(mapOf(str), `"description":"D","minProperties":1`)),
			same, nil,
		},
		"narrowed": {
			list, document(ref("A"), "A", node(integer, ref("A"))),
			narrower, []string{"! input x.value: type changed from number to integer"},
		},
		"narrowed at every other level": {
			list, document(ref("A"), "A", node(num, node(integer, ref("A")))),
			narrower, []string{"! input x.next.value: type changed from number to integer"},
		},
		"keyword beside a reference": {
			document(ref("A"), "A", mapOf(ref("A"))), document(with(ref("A"), `"maxProperties":3`), "A", mapOf(ref("A"))),
			narrower, []string{"! input x: maxProperties 3 added"},
		},
		"recursive union": {
			expression(num), expression(integer),
			narrower, []string{`! input x.n (variant kind="is"): type changed from number to integer`},
		},
		"mutual recursion": {
			mutual(num), mutual(integer),
			narrower, []string{"! input x.a.v: type changed from number to integer"},
		},
		"beneath an unknown keyword": {
			document(`{"not":`+ref("A")+`}`, "A", array(ref("A"))), document(`{"not":`+ref("A")+`}`, "A", mapOf(ref("A"))),
			apart, []string{"! input x: a schema that not refers to changed, which cannot be judged"},
		},
		"renamed beneath an unknown keyword": {
			document(`{"not":`+ref("A")+`}`, "A", array(ref("A"))), document(`{"not":`+ref("B")+`}`, "B", array(ref("B"))),
			same, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, judge(t, test.before, test.after))
			assert.Equal(t, test.lines, lines(diff(t, test.before, test.after, false)))
		})
	}
}

// Written out, this schema has 4^60 leaves.
func TestSharedDefinitionsAreComparedOnce(t *testing.T) {
	tower := func(leaf string) string {
		defs := []string{"T0", object("top?", ref("T60"), "leaf", leaf)}
		for i := 1; i <= 60; i++ {
			below := ref(fmt.Sprint("T", i-1))
			defs = append(defs, fmt.Sprint("T", i), anyOf(object("a", below, "b", with(below, `"minProperties":1`)), object("c", below, "d", below)))
		}
		return document(ref("T60"), defs...)
	}
	assert.Empty(t, diff(t, tower(num), tower(num), false))
	assert.Equal(t, narrower, judge(t, tower(num), tower(integer)))
	assert.Len(t, diff(t, tower(num), tower(integer), false), 1)
}
