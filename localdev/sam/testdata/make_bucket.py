"""Make the stack that holds SAM's bucket, at AWS_ENDPOINT_URL.

SAM makes it with a change set, where moto drops the tag that SAM then looks for.
"""

import json
import os

import boto3

template = {
    "Resources": {"Bucket": {"Type": "AWS::S3::Bucket"}},
    "Outputs": {"SourceBucket": {"Value": {"Ref": "Bucket"}}},
}
boto3.client(
    "cloudformation", endpoint_url=os.environ["AWS_ENDPOINT_URL"]
).create_stack(
    StackName="aws-sam-cli-managed-default",
    TemplateBody=json.dumps(template),
    Tags=[{"Key": "ManagedStackSource", "Value": "AwsSamCli"}],
)
