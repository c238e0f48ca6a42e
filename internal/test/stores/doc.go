// Package stores tests runtime/sqlstore on real databases. It is a module of its own, so that users do not inherit the drivers.
package stores
