module github.com/toolgen/toolgen

go 1.26.0

require (
	github.com/aymanbagabas/go-udiff v0.2.0
	github.com/dave/jennifer v1.6.0
	github.com/invopop/jsonschema v0.13.0
	github.com/stretchr/testify v1.8.1
	golang.org/x/mod v0.41.0
	golang.org/x/tools v0.50.0
)

require (
	github.com/bahlo/generic-list-go v0.2.0 // indirect
	github.com/buger/jsonparser v1.1.1 // indirect
	github.com/davecgh/go-spew v1.1.1 // indirect
	github.com/mailru/easyjson v0.7.7 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	github.com/wk8/go-ordered-map/v2 v2.1.8 // indirect
	golang.org/x/sync v0.23.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)

tool github.com/toolgen/toolgen/cmd/toolgen
