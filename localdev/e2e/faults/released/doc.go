// Package released holds every release to the data that earlier ones stored.
//
// Each folder of testdata is named after the newest format in it, as engine/format.go
// numbers them. It has a SQLite file and a DynamoDB table's items, as some release
// left them, with the keys to play on and what the API showed then. The keys guard
// nothing else. From v3 on it also has an export, a match's folder and an exam's.
// Never edit or remove a folder. When a stored format changes, add one:
//
//	go test ./localdev/e2e/faults/released -run TestWriteAFixture -write v4
package released
