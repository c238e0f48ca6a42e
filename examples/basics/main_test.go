package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCalls(t *testing.T) {
	for _, c := range []struct {
		name, arguments, want string
		status                int
	}{
		{"calculator", `{"expression": "2 * (10 + 5)"}`, "30", 0},
		{"calculator", `{"expression": "1 - 2 - 3 * -4 / 8"}`, "0.5", 0},
		{"calculator", `{"expression": "1 / (2 - 2)"}`, "calculator failed: division by zero", 1},
		{"calculator", `{"expression": "2 ^ 3"}`, "calculator failed: '^' is not allowed; use only numbers, + - * / and brackets", 1},
		{"calculator", `{"expression": "(1 + 2"}`, "calculator failed: expected a closing bracket at the end", 1},
		{"calculator", `{"expression": "1 2"}`, `calculator failed: expected an operator at "2"`, 1},
		{"calculator", `{"expression": ""}`, "calculator failed: expected a number at the end", 1},
		{"search", `{"query": " Capital OF France "}`, "The capital of France is Paris.", 0},
		{"search", `{"query": "tea"}`, "Nothing found for: tea", 0},
		{"word_count", `{"text": " one  two\nthree "}`, "3", 0},
		{"translator", `{}`, `Unknown tool "translator". The tools are calculator, search, word_count.`, 1},
	} {
		var out strings.Builder
		assert.Equal(t, c.status, run([]string{c.name, c.arguments}, &out), c.arguments)
		assert.Equal(t, c.want+"\n", out.String())
	}
}

func TestDemo(t *testing.T) {
	var out strings.Builder
	assert.Equal(t, 0, run(nil, &out))
	assert.Contains(t, out.String(), "\n30\n")
	assert.Contains(t, out.String(), `Unknown tool "translator"`)
	assert.Equal(t, 2, run([]string{"a", "b", "c"}, &out))
}
