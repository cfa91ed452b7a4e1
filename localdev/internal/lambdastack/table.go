package lambdastack

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/parlor/parlor/infra/standin"
)

const (
	dynamoTarget = "DynamoDB_20120810."
	amzDate      = "20060102T150405Z"
)

// tableCall is the type of Table.Do.
type tableCall func(operation string, request []byte) (status int, header http.Header, reply []byte, err error)

// Table is the template's table, in a dynalite of its own.
type Table struct {
	Name, URL string
	client    *http.Client
	stop      func()
}

// StartTable creates the table from the template's definition of it.
func StartTable(t *Template) (*Table, error) {
	url, stop, err := standin.StartDynamoDB()
	if err != nil {
		return nil, err
	}
	table := &Table{*t.Table.TableName, url, &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}, stop}
	ctx, client := context.Background(), dynamodb.NewFromConfig(standin.Config(url))
	if _, err = client.CreateTable(ctx, t.Table); err == nil {
		err = dynamodb.NewTableExistsWaiter(client).Wait(ctx, &dynamodb.DescribeTableInput{TableName: &table.Name}, time.Minute,
			func(o *dynamodb.TableExistsWaiterOptions) {
				o.MinDelay, o.MaxDelay = 10*time.Millisecond, 100*time.Millisecond
			})
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("create the template's table: %w", err)
	}
	return table, nil
}

// Do makes one call, such as "GetItem", in DynamoDB's own JSON.
func (t *Table) Do(operation string, request []byte) (status int, header http.Header, reply []byte, err error) {
	req, err := http.NewRequest(http.MethodPost, t.URL, bytes.NewReader(request))
	if err != nil {
		return 0, nil, nil, err
	}
	req.Header.Set("Content-Type", "application/x-amz-json-1.0")
	req.Header.Set("X-Amz-Target", dynamoTarget+operation)
	// dynalite wants the parts of a signature, but does not check them.
	req.Header.Set("X-Amz-Date", time.Now().UTC().Format(amzDate))
	req.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=standin, SignedHeaders=host, Signature=none")
	res, err := t.client.Do(req)
	if err != nil {
		return 0, nil, nil, err
	}
	defer res.Body.Close()
	reply, err = io.ReadAll(res.Body)
	return res.StatusCode, res.Header, reply, err
}

// Close discards the table.
func (t *Table) Close() {
	t.client.CloseIdleConnections()
	t.stop()
}

func (t *Template) readTable(r *resolver) {
	eachResource(r, tableType, func(id string, table dynamodb.CreateTableInput) {
		table.TableName = new(fmt.Sprint(r.lookUp(id)))
		if stream := table.StreamSpecification; stream != nil {
			t.streamView, table.StreamSpecification = string(stream.StreamViewType), nil
		}
		t.Table = &table
	})
	if t.Table == nil {
		r.fail("there is no table")
	}
}

func (t *Template) partitionKey() string { return *t.Table.KeySchema[0].AttributeName }
