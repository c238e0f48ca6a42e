// Package fit cuts a JSON value to a number of bytes, so that it still satisfies its schema.
//
// It measures how small each value can get, shares the bytes out from the root
// down, and writes what is kept. A cut is charged for its entry in the notice,
// so none is made that saves less than it takes to report.
package fit

import (
	"errors"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Result is a value that fits, together with its notice.
type Result struct {
	JSON   []byte
	Notice string // lines to add to the text: each cut, and what to do about them; empty if there is none
}

// JSON cuts data so that the value and its notice take at most n bytes. If data
// satisfies schema, which may be empty, so does the value.
//
// It drops items from the end of the longest arrays. If that is not enough, it
// cuts the longest strings; then drops entries of maps; and last cuts short strings.
func JSON(data []byte, schema string, n int) (Result, error) {
	value, err := jsontree.Parse(string(data))
	if err != nil {
		return Result{}, errors.New("the result is not valid JSON: " + err.Error())
	}
	var root *jsontree.Value
	if schema != "" {
		if root, err = jsontree.Parse(schema); err != nil {
			return Result{}, errors.New("the output schema is not valid JSON: " + err.Error())
		}
	}
	top := node{value: value}
	m := measurer{reader: newReader(root), budget: n}
	m.measure(&top, []*jsontree.Value{root}, 0)
	if top.size <= n {
		return Result{JSON: value.Append(nil)}, nil
	}
	if top.floor[shortStrings] > n-noticeFrame {
		message := "the result is " + strconv.Itoa(len(data)) + " bytes, and cannot be cut to " + strconv.Itoa(n)
		if root != nil {
			message += " and still satisfy its schema"
		}
		return Result{}, errors.New(message)
	}
	return top.cutTo(n), nil
}

// cutTo makes room for the advice, unless that would take a third of the budget, or cost a cut of a worse kind.
func (n *node) cutTo(budget int) Result {
	w := n.render(budget)
	for reserved := 0; len(w.advice()) > reserved; { // A deeper cut may call for more advice.
		reserved = len(w.advice())
		room := budget - reserved - noticeFrame
		if reserved > budget/3 || n.floor[n.levelFor(budget-noticeFrame)] > room {
			w = n.render(budget)
			return Result{JSON: w.json, Notice: w.notice()}
		}
		w = n.render(budget - reserved)
	}
	return Result{JSON: w.json, Notice: w.notice() + w.advice()}
}

func (n *node) render(budget int) *writer {
	n.clearPlan()
	n.plan(budget - noticeFrame)
	w := &writer{hasCursor: hasCursor(n.value)}
	w.write(n)
	return w
}
