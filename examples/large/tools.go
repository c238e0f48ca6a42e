package main

//go:generate go tool toolgen

import (
	"fmt"
	"slices"
	"sync"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Monitor is a monitoring system in memory.
type Monitor struct {
	mu         sync.Mutex
	dashboards []string
	log        []Line
}

func newMonitor() *Monitor {
	m := &Monitor{dashboards: []string{"latency", "sales"}}
	for n := 1; n <= 500; n++ {
		m.log = append(m.log, Line{n, fmt.Sprintf("GET /orders/%d 200", 1000+n)})
	}
	return m
}

// Line is one line of the log.
type Line struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
}

// Range is a part of the log.
type Range struct {
	// The number of the last line that you have seen.
	//tool:minimum 0
	//tool:default 0
	After int `json:"after"`
	// The most lines to return.
	//tool:minimum 1
	//tool:maximum 200
	//tool:default 20
	Limit int `json:"limit"`
}

// Page is some lines of the log.
type Page struct {
	Lines []Line `json:"lines"`
	Total int    `json:"total"` // The number of the log's last line.
}

// ReadLog returns lines of the web server's log, oldest first.
//
//tool:name read_log
//tool:group logs
//tool:readOnly
func (m *Monitor) ReadLog(r Range) Page {
	rest := m.log[min(r.After, len(m.log)):]
	return Page{Lines: rest[:min(r.Limit, len(rest))], Total: len(m.log)}
}

// ListDashboards returns the name of every dashboard that exists.
//
//tool:name list_dashboards
//tool:group dashboards
//tool:readOnly
func (m *Monitor) ListDashboards() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.dashboards)
}

// DeleteDashboard removes one dashboard and its charts for good.
//
//tool:name delete_dashboard
//tool:group dashboards
//tool:destructive
//tool:approval
//tool:param name The name of the dashboard, as list_dashboards gives it.
func (m *Monitor) DeleteDashboard(name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.Index(m.dashboards, name)
	if i < 0 {
		return tool.Invalid("name", "no dashboard has this name")
	}
	m.dashboards = slices.Delete(m.dashboards, i, i+1)
	return nil
}
