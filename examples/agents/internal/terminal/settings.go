package terminal

import (
	"errors"
	"fmt"
	"os"
)

// Settings reads an API key and a model's name from the environment. Its error names each that is missing.
func Settings(keyVariable, modelVariable string) (key, model string, err error) {
	key, keyErr := require(keyVariable, "your API key")
	model, modelErr := Model(modelVariable)
	return key, model, errors.Join(keyErr, modelErr)
}

// Model reads a model's name from the environment. There is no default, since models are soon retired.
func Model(variable string) (string, error) {
	return require(variable, "the name of a model that can call tools")
}

func require(variable, meaning string) (string, error) {
	value := os.Getenv(variable)
	if value == "" {
		return "", fmt.Errorf("set the environment variable %s to %s", variable, meaning)
	}
	return value, nil
}
