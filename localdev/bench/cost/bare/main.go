// Bare is the least that a function with a table can be: the SDK's usual
// set-up, and one query. The functions' start times are measured against it.
package main

import (
	"context"
	"log"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

func main() {
	settings, err := config.LoadDefaultConfig(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	client := dynamodb.NewFromConfig(settings)
	lambda.Start(func(ctx context.Context, _ events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		_, err := client.Query(ctx, &dynamodb.QueryInput{
			TableName: new(os.Getenv("PARLOR_TABLE")), KeyConditionExpression: new("pk = :pk"),
			ExpressionAttributeValues: map[string]types.AttributeValue{":pk": &types.AttributeValueMemberS{Value: "none"}},
		})
		return events.APIGatewayV2HTTPResponse{StatusCode: 200, Body: "{}"}, err
	})
}
