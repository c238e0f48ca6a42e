// Package more is a second frozen sample of the lock file's version 1, with the facts that the first lacks. Never change either file.
//
//tool:tags validate
//tool:protobuf
package more

//tool:enum
type Role string

const (
	Guest Role = "guest"
	//tool:omit
	Root Role = "root"
)

type Contact struct {
	Way isContact_Way `protobuf_oneof:"way"`
}

type (
	isContact_Way interface{ isContact_Way() }
	Contact_Phone struct {
		Phone string `protobuf:"bytes,1,opt,name=phone,oneof"`
	}
	Contact_Post struct {
		Post string `protobuf:"bytes,2,opt,name=post,oneof"`
	}
)

func (*Contact) ProtoReflect()        {}
func (*Contact_Phone) isContact_Way() {}
func (*Contact_Post) isContact_Way()  {}

type Member struct {
	Role    Role     `json:"role"`
	Age     int8     `json:"age" validate:"omitempty,gte=18"`
	Contact *Contact `json:"contact"`
	Token   string   `json:"-"`
}

// Adds a member.
//
//tool:name invite
//tool:resultFields role
func Invite(m Member) Member { return m }
