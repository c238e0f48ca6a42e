package tool_test

import (
	"fmt"
	"log"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleSet_Edit() {
	set, err := billing.NewTools().Edit(func(d *tool.Definition) {
		if d.Name == billing.ToolGetInvoice {
			d.Name, d.Description = "get_bill", "Returns the amount of one bill."
			if err := d.Describe("invoice_id", "The number at the top of the bill."); err != nil {
				log.Fatal(err)
			}
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range set.Definitions() {
		if d.Name == "get_bill" {
			fmt.Println(d.InputSchema)
		}
	}
	// Output: {"type":"object","properties":{"invoice_id":{"type":"string","description":"The number at the top of the bill.","pattern":"^\\d{4}$"}},"required":["invoice_id"],"additionalProperties":false}
}
