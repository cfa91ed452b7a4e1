// Package released holds every release to the data that earlier ones stored.
//
// Each folder of testdata has a SQLite file and a DynamoDB table's items, as some
// release left them, with the keys to play on and what the API showed then. The
// keys guard nothing else. Never edit or remove a folder. When a stored format
// changes, add one:
//
//	go test ./localdev/e2e/faults/released -run TestWriteAFixture -write v2
package released
