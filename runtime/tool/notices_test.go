package tool_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

type notePage struct {
	Notes []note `json:"notes"`
	Next  string `json:"next_cursor,omitempty"`
}

type note struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
}

// The client does exactly what each notice says, and otherwise follows the cursor.
func TestFollowingTheNoticesGetsEveryItem(t *testing.T) {
	atMost := regexp.MustCompile(`ask for at most (\d+)`)
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		notes := make([]note, 1+random.IntN(120))
		for i := range notes {
			notes[i] = note{i, strings.Repeat("n", random.IntN(20<<random.IntN(9)))}
		}
		set, err := tool.Dynamic(tool.Definition{Name: "list"}, func(_ context.Context, arguments []byte) (tool.Result, error) {
			var in struct{ Cursor, Limit int }
			require.NoError(t, json.Unmarshal(arguments, &in))
			end := min(in.Cursor+in.Limit, len(notes))
			page := notePage{Notes: notes[in.Cursor:end]}
			if end < len(notes) {
				page.Next = strconv.Itoa(end)
			}
			data, err := json.Marshal(page)
			return tool.JSONResult(data), err
		})
		require.NoError(t, err)
		d := tool.NewDispatcher(set, tool.FitResults(600+random.IntN(3000)))

		var got []note
		for cursor, limit := "0", "50"; cursor != ""; {
			result := d.Dispatch(ada, call("list", fmt.Sprintf(`{"cursor":%s,"limit":%s}`, cursor, limit)))
			if advice := atMost.FindStringSubmatch(result.Text()); advice != nil {
				require.NotEqual(t, limit, advice[1], "seed %d: the advice leads nowhere", seed)
				limit = advice[1]
				continue
			}
			var page notePage
			require.NoError(t, json.Unmarshal(result.JSON(), &page), result.Text())
			got, cursor = append(got, page.Notes...), page.Next
		}
		require.Len(t, got, len(notes), "seed %d", seed)
		for i, n := range got {
			assert.True(t, n == notes[i] || n.ID == i && strings.HasSuffix(n.Body, "…[cut]"), "seed %d, note %d", seed, i)
		}
	}
}

func TestASearchThatFindsNothingSaysWhatExists(t *testing.T) {
	tools := func(n int, groups ...string) tool.Set {
		var all tool.Set
		for i := range n {
			all, _ = tool.Join(all, echo(t, tool.Definition{Name: "get_note" + strconv.Itoa(i), Description: "Gets it.", Groups: groups}))
		}
		return all
	}
	for want, set := range map[string]tool.Set{
		"these names: get_note0, get_note1.":                     tools(2),
		"50 tools. Search for one of their groups: mail, notes.": tools(50, "notes", "mail"),
		"50 tools, whose names have these words: get, note0,":    tools(50),
		"no tools beyond your list":                              {},
	} {
		text := tool.NewDispatcher(set, tool.OnDemand(nil)).Dispatch(ada, searching("xylophone")).Text()
		assert.Contains(t, text, want)
		assert.Contains(t, text, "stop searching")
	}
	small := tool.NewDispatcher(tools(40), tool.OnDemand(nil), tool.FitResults(200)).Dispatch(ada, searching("xylophone")).Text()
	assert.True(t, json.Valid([]byte(small)) && len(small) <= 200 && strings.Contains(small, "stop searching"), small)

	assert.Contains(t, tool.NewDispatcher(tools(6), tool.OnDemand(nil)).Dispatch(ada, searching("get")).Text(), "More tools match")
	assert.NotContains(t, tool.NewDispatcher(tools(5), tool.OnDemand(nil)).Dispatch(ada, searching("get")).Text(), "More tools match")
	listed := tool.NewDispatcher(tools(1), tool.OnDemand(func(tool.Definition) bool { return false }))
	assert.Contains(t, listed.Dispatch(ada, searching("get")).Text(), "get_note0 is in your list already")
}

func TestMaxResultBytesCoversTextFiles(t *testing.T) {
	long := []byte(strings.Repeat("x", 42_000))
	content := returning(tool.Content{tool.File("a.csv", "text/csv", long), tool.File("b.json", "application/json", long), tool.File("c.pdf", "application/pdf", long)},
		tool.MaxResultBytes(2000)).Dispatch(ada, call("show", "")).Content()
	assert.Len(t, content[0].Data, 2000)
	assert.Equal(t, "\n[truncated: cut from 42000 bytes]", string(content[1].Data))
	assert.Equal(t, long, content[2].Data)
}
