package main

import "strings"

//go:generate go tool toolgen

// Evaluates arithmetic with + - * / and brackets, and returns the number.
//
//tool:name calculator
//tool:readOnly
//tool:param expression The arithmetic to evaluate, such as 2 * (10 + 5).
func calculate(expression string) (float64, error) { return evaluate(expression) }

var knowledge = map[string]string{
	"capital of france":      "The capital of France is Paris.",
	"boiling point of water": "Water boils at 100 °C at sea level.",
	"speed of light":         "Light travels at 299,792,458 metres a second in a vacuum.",
}

// Looks a topic up in a small knowledge base of general facts.
//
//tool:name search
//tool:readOnly
//tool:param query The topic, such as "capital of France".
func search(query string) string {
	query = strings.Join(strings.Fields(query), " ")
	if fact, found := knowledge[strings.ToLower(query)]; found {
		return fact
	}
	return "Nothing found for: " + query
}

// Counts the words in a text, taking white space to separate them.
//
//tool:name word_count
//tool:readOnly
//tool:param text The text whose words to count.
func countWords(text string) int { return len(strings.Fields(text)) }
