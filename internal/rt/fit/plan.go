package fit

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// plan decides what to keep of n, and returns its cost. The budget is at least n's lowest floor.
func (n *node) plan(budget int) (cost int) {
	if n.cut = n.size > budget; !n.cut {
		return n.size
	}
	if n.value.Kind == jsontree.String {
		n.shown = n.text.longest(n.value.Text, budget-n.entry)
		return quotedSize(n.value.Text[:n.shown]) + n.entry
	}
	l := n.levelFor(budget)
	all, fewest := n.costs(l)
	// If all the items of an array fit with room to spare, the long arrays are those inside them.
	if all <= budget && (fewest > budget || n.value.Kind == jsontree.Object || l == arrays && all <= budget/2) {
		return 1 + share(n.pick(func(*node) bool { return true }), l, budget-1)
	}
	return n.dropFromEnd(l, budget)
}

// levelFor returns the mildest level of cuts that brings n within budget.
func (n *node) levelFor(budget int) (l level) {
	for n.floor[l] > budget {
		l++
	}
	return l
}

func (n *node) clearPlan() {
	n.dropped, n.cut = false, false
	for i := range n.children {
		n.children[i].clearPlan()
	}
}

func (n *node) pick(keep func(*node) bool) []*node {
	var picked []*node
	for i := range n.children {
		if child := &n.children[i]; keep(child) {
			picked = append(picked, child)
		}
	}
	return picked
}

// dropFromEnd keeps the required children, and as many of the first others as fit.
func (n *node) dropFromEnd(l level, budget int) (cost int) {
	cost = 1 + n.entry
	cost += share(n.pick(func(child *node) bool { return child.required }), l, budget-cost)
	optional := n.pick(func(child *node) bool { return !child.required })
	for len(optional) > 0 {
		child := optional[0]
		room, refund := budget-cost-child.label, 0
		if len(optional) == 1 && len(n.children) == count(n.value) {
			refund = n.entry // With this one, nothing is dropped.
		}
		// Whole items are the more useful, unless they leave most of the budget unspent.
		if child.size > room+refund && (room < budget/2 && cost > 1+n.entry || child.floor[largeMaps] > room+refund) {
			break
		}
		cost += child.label + child.plan(room+refund) - refund
		if optional = optional[1:]; child.cut {
			break
		}
	}
	for _, child := range optional {
		child.dropped = true
	}
	return max(cost, len("[]")+n.entry)
}

// share plans children within budget, and returns their cost. Each has an equal claim
// on what their floors leave, so the small ones stay whole and the longest are cut.
func share(children []*node, l level, budget int) (cost int) {
	spare := budget
	for _, child := range children {
		spare -= child.label + child.floor[l]
	}
	slices.SortStableFunc(children, func(a, b *node) int { return (a.size - a.floor[l]) - (b.size - b.floor[l]) })
	costs := make([]int, len(children))
	for i, child := range children {
		costs[i] = child.plan(child.floor[l] + spare/(len(children)-i))
		spare -= costs[i] - child.floor[l]
	}
	// An array leaves what its next item would overrun, and a string can use that.
	for i, child := range children {
		if child.cut && child.value.Kind == jsontree.String {
			spare -= child.plan(costs[i]+spare) - costs[i]
		}
	}
	return budget - spare
}
