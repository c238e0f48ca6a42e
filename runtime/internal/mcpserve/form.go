package mcpserve

import "github.com/toolgen/toolgen/runtime/tool"

// The protocol's part of a question.
const (
	// FormID names the question among a result's inputRequests. It is not QuestionID, so that a replica
	// of an older release, which would not see a false, asks again in place of taking the answer.
	FormID = "approval_form"

	// FormSchema has a field because some clients accept a form with none without asking
	// anybody. It is optional, so that a client which shows only buttons still works.
	FormSchema = `{"type":"object","properties":{"approve":{"type":"boolean","title":"Run this call","default":true}}}`

	// RequiredCapabilities is the data of the error for a client that cannot be asked.
	RequiredCapabilities = `{"requiredCapabilities":{"elicitation":{"form":{}}}}`
)

// FormIDs are the names under which an answer may come.
var FormIDs = []string{QuestionID, FormID}

// ActionOf returns the action of an answer to the form. One that accepts, with anything but true in the field, declines.
func ActionOf(action string, content map[string]any) string {
	if approve := content["approve"]; action == "accept" && approve != nil && approve != true {
		return "decline"
	}
	return action
}

// question has the call before its preview, which may be long enough to push what follows out of sight.
func (c *Catalog) question(p tool.Pending) string {
	name := p.Tool
	if t := c.Find(name); t != nil && t.Definition.Title != "" {
		name = t.Definition.Title
	}
	question := "Allow " + name + " to run?\n\n" + p.Display()
	if p.Preview != "" {
		question += "\n\n" + p.Preview
	}
	return question
}
