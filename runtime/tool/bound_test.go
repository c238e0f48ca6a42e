package tool_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools/bank"
	"github.com/toolgen/toolgen/runtime/tool"
)

func banker(principal string, tenant bank.Tenant) context.Context {
	return bank.WithTenant(tool.WithScopes(as(principal), "finance"), tenant)
}

func newBank(runs *[]bank.Transfer) tool.Set {
	return bank.NewTools(bank.Bank{Send: func(t bank.Transfer) (string, error) {
		*runs = append(*runs, t)
		return "sent", nil
	}})
}

func TestAnotherTenantCannotUseAnApprovalOrUseItUp(t *testing.T) {
	cache := func(context.Context, *tool.Invocation, next) tool.Result { return tool.TextResult("sent") }
	for name, options := range map[string][]tool.Option{
		"plain":      nil,
		"single use": {tool.SingleUse(nil)},
		"store":      {tool.KeepApprovals(tool.MemoryStore())},
		"middleware": {tool.KeepApprovals(tool.MemoryStore()), tool.Use(cache)},
	} {
		var runs []bank.Transfer
		d := tool.NewDispatcher(newBank(&runs), options...)
		asker := tool.NewDispatcher(newBank(&runs), options[:min(1, len(options))]...)
		p := pendingOf(banker("ada", "acme"), t, asker, "transfer", `{"cents":2,"code":"hunter2"}`)
		assert.Equal(t, tool.KindDenied, kindOf(d.Resume(banker("ada", "globex"), p)), name)
		assert.Empty(t, runs, name)
		assert.Equal(t, "sent", d.Resume(banker("ada", "acme"), p).Text(), name)
	}
}

func TestEveryFieldOfVersion3IsUnderTheChecksum(t *testing.T) {
	var runs []bank.Transfer
	d, acme := tool.NewDispatcher(newBank(&runs)), banker("ada", "acme")
	for _, change := range []func(*tool.Pending){
		func(p *tool.Pending) { p.Bound = "" },
		func(p *tool.Pending) { p.Preview = "Send nothing?" },
		func(p *tool.Pending) { p.Secrets = "" },
		func(p *tool.Pending) { p.Version = 2 },
	} {
		p := pendingOf(acme, t, d, "transfer", `{"cents":2,"code":"hunter2"}`)
		change(&p)
		assert.Contains(t, d.Resume(acme, p).Text(), "was changed")
	}
	assert.Empty(t, runs)
	assert.Equal(t, 2, pendingOf(acme, t, d, "close", `{"id":"7"}`).Version, "a tool with none of them stays readable by the last release")
}

// Never regenerate the sample: it stands for what users have stored.
func TestAPendingOfVersion3StillResumes(t *testing.T) {
	stored, err := os.ReadFile("../../testdata/pending3/transfer.json")
	require.NoError(t, err)
	require.Equal(t, "1040db3bf81c79b2914cc949abb87eb2d99e252eb3a670820e92a67e2a2ccdfb", fmt.Sprintf("%x", sha256.Sum256(stored)))
	var p tool.Pending
	require.NoError(t, json.Unmarshal(stored, &p))
	assert.Regexp(t, `^transfer \{"cents":250,"code":"secret:[\w-]+"\} for \{"Tenant":"acme"\}$`, p.Display())
	assert.Equal(t, "Send 250 cents of acme?", p.Preview)

	var runs []bank.Transfer
	d := tool.NewDispatcher(newBank(&runs))
	assert.Equal(t, tool.KindDenied, kindOf(d.Resume(banker("ada", "globex"), p)))
	assert.Equal(t, "sent", d.Resume(banker("ada", "acme"), p).Text())
	assert.Equal(t, []bank.Transfer{{Cents: 250, Code: "hunter2", Tenant: "acme", Sender: "ada", Key: p.ID}}, runs)
}

func TestResumeCompatible(t *testing.T) {
	version := func(name string, options ...tool.Option) *tool.Dispatcher {
		set, err := newBank(nil).Filter(func(d tool.Definition) bool { return d.Name == name }).Edit(func(d *tool.Definition) { d.Name = "close" })
		require.NoError(t, err)
		return tool.NewDispatcher(set, options...)
	}
	p := pendingOf(ada, t, version("close"), "close", `{"id":"7"}`)
	assert.Equal(t, "closed 7", version("close_with_note", tool.ResumeCompatible()).Resume(ada, p).Text())
	assert.Contains(t, version("close_with_note").Resume(ada, p).Text(), "has changed")
	assert.Contains(t, version("close_and_purge", tool.ResumeCompatible()).Resume(ada, p).Text(), "has changed", "the default was never shown")
	assert.Contains(t, version("close_by_number", tool.ResumeCompatible()).Resume(ada, p).Text(), "has changed", "it would need a repair")

	p = pendingOf(ada, t, version("close_with_note"), "close", `{"id":"7","note":"fraud"}`)
	assert.Contains(t, version("close", tool.ResumeCompatible()).Resume(ada, p).Text(), "has changed", "the note would be lost")
}
