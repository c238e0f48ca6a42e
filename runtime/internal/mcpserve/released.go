package mcpserve

// Only for the adapters of commit 36626b7, which read no field of a form, and so must not show one.
const (
	QuestionID     = "approval"
	QuestionSchema = `{"type":"object","properties":{}}`
)
