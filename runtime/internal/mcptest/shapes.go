package mcptest

import (
	"context"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The tools in this file put real schemas and structured results before the outside clients.

// Speed is how soon a parcel arrives.
//
//tool:enum
type Speed string

// The speeds.
const (
	Standard Speed = "standard"
	Express  Speed = "express"
)

// Parcel is one box, and the boxes in it.
type Parcel struct {
	// Weight in grams, without the contents.
	//tool:minimum 1
	Grams int `json:"grams"`
	// The boxes inside this one.
	//tool:maxItems 10
	Contents []Parcel `json:"contents,omitempty"`
}

// Shipment is what to send, and how.
type Shipment struct {
	// 5-digit postcode of the destination.
	//tool:pattern ^\d{5}$
	Postcode string `json:"postcode"`
	//tool:default standard
	Speed  Speed  `json:"speed"`
	Parcel Parcel `json:"parcel"`
	// The earliest time to collect it.
	After *time.Time `json:"after"`
	// Text to print on the label, by field.
	Labels map[string]string `json:"labels,omitempty"`
}

// Quote is the price of a shipment.
type Quote struct {
	Cents int        `json:"cents"`
	Speed Speed      `json:"speed"`
	After *time.Time `json:"after"`
}

// Prices a shipment by its total weight, without booking it.
//
//tool:name quote_shipment
//tool:title Quote a shipment
//tool:readOnly
//tool:openWorld false
func quoteShipment(s Shipment) Quote {
	quote := Quote{Speed: s.Speed, After: s.After}
	for _, box := range unpack(s.Parcel) {
		quote.Cents += box.Grams
	}
	return quote
}

// Lists a parcel and every box inside it, outermost first.
//
//tool:name unpack_parcel
//tool:readOnly
func unpack(p Parcel) []Parcel {
	boxes := []Parcel{p}
	for _, inner := range p.Contents {
		boxes = append(boxes, unpack(inner)...)
	}
	return boxes
}

// Gives the first box inside a parcel, or null if it holds none.
//
//tool:name first_box
//tool:readOnly
func firstBox(p Parcel) *Parcel {
	if len(p.Contents) == 0 {
		return nil
	}
	return &p.Contents[0]
}

// Makes a parcel's label: its picture, where to track the parcel, and its weight as data.
//
//tool:name print_label
//tool:readOnly
func printLabel(p Parcel) (tool.Content, error) {
	picture, err := imageContent()
	weight := tool.JSON([]byte(`{"grams":` + strconv.Itoa(p.Grams) + `}`))
	return append(picture, tool.Link("test://parcels/1", "Tracking", "text/html"), weight), err
}

// Pickup is where to collect a parcel.
type Pickup struct {
	// One of the caller's own depots.
	//tool:enumFrom depots
	Depot string `json:"depot"`
}

func depots(ctx context.Context) ([]string, error) {
	return []string{tool.Principal(ctx) + "-north"}, nil
}

// Books a driver to collect whatever is waiting at a depot.
//
//tool:name book_pickup
func bookPickup(p Pickup) string { return "Booked at " + p.Depot + "." }
