//tool:protobuf
//tool:field pb.Legacy.Choice required
package with

import (
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/toolgen/toolgen/internal/test/proof/protobuf/pb"
)

type Args struct {
	Detail *anypb.Any
	//tool:enum COLOR_RED BLUE
	Color pb.Color
}

//tool:name refused
func refused(Args) {}

//tool:name extended
func extended() *descriptorpb.ServiceOptions { return nil }

type Clash struct {
	*pb.Legacy
	Chosen int `json:"chosen_double"`
}

//tool:name clash
func clash(*Clash) {}

type Defined pb.Page

//tool:name defined
func defined(*Defined) {}
