package lambdastack

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// StreamRecord is one change to the table, as Lambda hands it to a function.
type StreamRecord struct {
	EventID        string `json:"eventID"`
	EventName      string `json:"eventName"` // INSERT, MODIFY or REMOVE.
	EventVersion   string `json:"eventVersion"`
	EventSource    string `json:"eventSource"`
	EventSourceARN string `json:"eventSourceARN"`
	AWSRegion      string `json:"awsRegion"`
	Change         Change `json:"dynamodb"`

	partition, item string // Its keys, by which it is routed.
	at              time.Time
}

// Change holds its items in DynamoDB's own JSON.
type Change struct {
	ApproximateCreationDateTime    int64
	Keys                           object
	NewImage, OldImage             object `json:",omitempty"`
	SequenceNumber, StreamViewType string
	SizeBytes                      int
}

// stream gives dynalite the stream that it lacks, by watching the writes on their way in.
type stream struct {
	table    *Table
	template *Template
	publish  func(StreamRecord)

	writeQueues [256]writeQueue // By a hash of the partition key.
	sequence    atomic.Int64
}

// writeQueue lets a partition's writes run at once, and yet publish in the order in which they began.
type writeQueue struct {
	writing sync.RWMutex // Held alone by a write that must read its item before and after.
	last    atomic.Pointer[chan struct{}]
}

// join begins a write, which runs alone if it asks to. AwaitTurn returns once the writes
// that began before it have left.
func (l *writeQueue) join(alone bool) (awaitTurn, leave func()) {
	lock := l.writing.RLocker()
	if alone {
		lock = &l.writing
	}
	lock.Lock()
	left := make(chan struct{})
	ahead := l.last.Swap(&left)
	awaitTurn = func() {
		if ahead != nil {
			<-*ahead
		}
	}
	return awaitTurn, func() {
		awaitTurn()
		close(left)
		lock.Unlock()
	}
}

func hash(key string, buckets int) int {
	h := fnv.New64a()
	_, _ = h.Write([]byte(key))
	return int(h.Sum64() >> 16 % uint64(buckets))
}

// ServeHTTP is Do, for a proxy to stand in front of.
func (s *stream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if body, err := io.ReadAll(r.Body); err == nil {
		forward(s.Do, strings.TrimPrefix(r.Header.Get("X-Amz-Target"), dynamoTarget), body)(w)
	}
}

// Do is the table's Do, and publishes what the call changes, if any filter might want it.
func (s *stream) Do(operation string, request []byte) (status int, header http.Header, reply []byte, err error) {
	switch {
	case s.template.streamView == "" || operation == "Query" || operation == "GetItem":
	case operation == "PutItem" || operation == "UpdateItem" || operation == "DeleteItem":
		return s.write(operation, request)
	case strings.Contains(operation, "Write"):
		return 0, nil, nil, fmt.Errorf("the local stack's stream cannot follow %s", operation)
	}
	return s.table.Do(operation, request)
}

// write makes a put, an update or a delete, and publishes the change. It learns the item
// before and after from the request and its reply, or else by reading it.
func (s *stream) write(operation string, request []byte) (status int, header http.Header, reply []byte, err error) {
	var fields object
	_ = json.Unmarshal(request, &fields) // The table itself refuses a bad body.
	after, _ := fields["Item"].(object)
	keys := s.keysOf(fields)
	// Following an update takes two more calls, which would slow the function down for nothing.
	if keys == nil || !slices.ContainsFunc(s.template.Mappings, func(m *Mapping) bool { return m.mayAccept(keys) }) {
		return s.table.Do(operation, request)
	}
	partition := fmt.Sprint(keys[s.template.partitionKey()])

	// A put or a delete can bring back the old item itself, which keeps a move as quick as it was.
	asksForOld := operation != "UpdateItem" && fields["ReturnValues"] == nil
	awaitTurn, leave := s.writeQueues[hash(partition, len(s.writeQueues))].join(!asksForOld)
	defer leave()
	var before object
	if asksForOld {
		fields["ReturnValues"] = "ALL_OLD"
		request, _ = json.Marshal(fields)
	} else if before, err = s.get(keys); err != nil {
		return 0, nil, nil, err
	}
	if status, header, reply, err = s.table.Do(operation, request); err != nil || status != http.StatusOK {
		return status, header, reply, err
	}
	if asksForOld {
		before, reply = cutAttributes(reply)
		header.Del("Content-Length")
		header.Del("X-Amz-Crc32")
	} else if operation == "UpdateItem" {
		if after, err = s.get(keys); err != nil {
			return 0, nil, nil, err
		}
	}
	if !reflect.DeepEqual(before, after) {
		awaitTurn()
		s.publish(s.record(partition, keys, before, after))
	}
	return status, header, reply, nil
}

// keysOf returns the keys of the item that a write names, or nil if it names none.
func (s *stream) keysOf(request object) object {
	named, _ := request["Item"].(object)
	if named == nil {
		named, _ = request["Key"].(object)
	}
	if named == nil {
		return nil
	}
	keys := object{}
	for _, key := range s.template.Table.KeySchema {
		keys[*key.AttributeName] = named[*key.AttributeName]
	}
	return keys
}

// cutAttributes takes the old item out of a reply, since the caller did not ask for it.
func cutAttributes(reply []byte) (item object, rest []byte) {
	var fields object
	_ = json.Unmarshal(reply, &fields) // It is the table's own JSON.
	item, _ = fields["Attributes"].(object)
	delete(fields, "Attributes")
	rest, _ = json.Marshal(fields)
	return item, rest
}

func (s *stream) get(keys object) (object, error) {
	request, _ := json.Marshal(object{"TableName": s.table.Name, "Key": keys, "ConsistentRead": true})
	var found struct{ Item object }
	_, _, reply, err := s.table.Do("GetItem", request)
	if err == nil {
		err = json.Unmarshal(reply, &found)
	}
	return found.Item, err
}

func (s *stream) record(partition string, keys, before, after object) StreamRecord {
	now, view, name := time.Now(), s.template.streamView, "MODIFY"
	if before == nil {
		name = "INSERT"
	} else if after == nil {
		name = "REMOVE"
	}
	change := Change{
		ApproximateCreationDateTime: now.Unix(), Keys: keys, StreamViewType: view,
		SequenceNumber: fmt.Sprintf("1%023d", s.sequence.Add(1)),
	}
	if strings.Contains(view, "NEW") {
		change.NewImage = after
	}
	if strings.Contains(view, "OLD") {
		change.OldImage = before
	}
	encoded, _ := json.Marshal(change)
	change.SizeBytes = len(encoded)
	return StreamRecord{
		EventID: rand.Text(), EventName: name, EventVersion: "1.1", EventSource: "aws:dynamodb", AWSRegion: region,
		EventSourceARN: arn("dynamodb", "table/"+s.table.Name) + streamSuffix, Change: change,
		partition: partition, item: fmt.Sprint(keys), at: now,
	}
}
