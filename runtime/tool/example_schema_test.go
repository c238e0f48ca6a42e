package tool_test

import (
	"fmt"

	"github.com/toolgen/toolgen/examples/triage"
)

func ExampleSchema() {
	schema := triage.TriageSchema()
	_, err := schema.Decode([]byte(`{"ticket": "T-1001", "hours": 0}`))
	fmt.Println(err) // Send this back to the model.

	answer, _ := schema.Decode([]byte(`{"ticket": "T-1001", "hours": "2"}`))
	fmt.Println(answer.Ticket, answer.Hours)
	// Output:
	// The answer is not a valid triage. Correct it and answer again:
	// - /hours: expected an integer that is at least 1 and at most 72, got 0
	// T-1001 2
}
