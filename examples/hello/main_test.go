package main

func Example() {
	main()
	// Output:
	// {"type":"object","properties":{"city":{"type":"string","description":"The city's name, such as Oslo."}},"required":["city"],"additionalProperties":false}
	// Rain in Oslo
}
