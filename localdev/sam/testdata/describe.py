"""Print, as JSON, the tables, functions and role policies at AWS_ENDPOINT_URL."""

import json
import os
import sys

import boto3

dynamodb, iam, functions = (
    boto3.client(service, endpoint_url=os.environ["AWS_ENDPOINT_URL"])
    for service in ("dynamodb", "iam", "lambda")
)
account = {
    "Tables": [
        dynamodb.describe_table(TableName=name)["Table"]
        for name in dynamodb.list_tables()["TableNames"]
    ],
    "Functions": functions.list_functions()["Functions"],
    "Policies": {
        role["Arn"]: [
            iam.get_role_policy(RoleName=role["RoleName"], PolicyName=name)[
                "PolicyDocument"
            ]
            for name in iam.list_role_policies(RoleName=role["RoleName"])["PolicyNames"]
        ]
        for role in iam.list_roles()["Roles"]
    },
}
json.dump(account, sys.stdout, default=str)
