package tool_test

import (
	"fmt"
	"log"

	shop "github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/runtime/tool"
)

func ExampleSet_Edit() {
	set, err := shop.NewTools(shop.New()).Edit(func(d *tool.Definition) {
		if d.Name == shop.ToolGetOrderStatus {
			d.Name, d.Description = "track_parcel", "Says where a parcel is, and when it will come."
			if err := d.Describe("order_id", "The number on the receipt."); err != nil {
				log.Fatal(err)
			}
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range set.Definitions() {
		if d.Name == "track_parcel" {
			fmt.Println(d.InputSchema)
		}
	}
	// Output: {"type":"object","properties":{"order_id":{"type":"string","description":"The number on the receipt.","pattern":"^\\d{4}$"}},"required":["order_id"],"additionalProperties":false}
}
