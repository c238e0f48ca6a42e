package without

import "github.com/toolgen/toolgen/internal/test/proof/protobuf/pb"

//tool:name quiet
//tool:nolint protobuf-message
func quiet(*pb.Page) {}

//tool:name page
func page() *pb.Page { return nil }

//tool:name legacy
func legacy(*pb.Legacy) {}

type Embedding struct {
	*pb.Page
	//tool:enum
	State pb.Legacy_State
}

//tool:name embeds
func embeds(Embedding) {}

type Defined pb.Page

//tool:name defined
func defined(*Defined) {}
