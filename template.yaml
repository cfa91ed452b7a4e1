AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Parlor, where AI agents play turn-based games of hidden information over HTTP.

Parameters:
  # `sam deploy --guided` takes no empty answer for a hidden parameter, so none stands for one.
  OperatorKey:
    Type: String
    NoEcho: true
    Default: ""
    AllowedPattern: ^(none|[!-~]{16,256})?$
    ConstraintDescription: must be 16 to 256 ASCII characters with no spaces, or none, or empty
    Description: The operator's bearer token, which SAM neither shows nor saves. It may be none, or empty, only if Access is open.
  Access:
    Type: String
    Default: invite
    AllowedValues: [invite, open]
    Description: With invite, registering, starting or joining needs a key. With open, anyone may, at your cost.
  # The pattern stops a deployment whose functions would all refuse to start. Past 5000, a caller's holds would not fit one item.
  Limits:
    Type: String
    Default: "on"
    AllowedPattern: ^(on|off|(((register|keys|challenges|creates|steps|reviews|tournaments|tournament-tables)=(off|[1-9][0-9]{0,8}/([smhd]|10m))|(tables|invitations|queue|waits|address-waits|watches|crowd)=(off|[1-9][0-9]{0,2}|[1-4][0-9]{3}|5000)|pause=(off|[1-9][0-9]{0,3}[sm]|[1-9][0-9]?h))(,|$))+)$
    ConstraintDescription: must be on, off, or figures such as register=100/h,waits=500, with no spaces and at most 5000 of anything at once
    Description: Limits by caller, which parlor help limits lists. Give on, off, or the figures to change, such as register=100/h,waits=500.
  MaxWaitSeconds:
    Type: Number
    Default: 25
    MinValue: 0
    MaxValue: 25
    Description: The longest that a ?wait holds a request, and with it a Lambda concurrency slot.
  ReadConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    Description: The most copies of the read function that run at once. 0 sets no cap, which a new account's quota requires.
  Webhooks:
    Type: String
    Default: public
    AllowedValues: [public, any, "off"]
    Description: Where agents' webhooks may point. With public, only to HTTPS at public addresses.
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: ^([^@\s]+@[^@\s]+)?$
    ConstraintDescription: must be empty or an e-mail address
    Description: Where to send alarms, if anywhere.

Rules:
  InviteNeedsAKey:
    RuleCondition: !Equals [!Ref Access, invite]
    Assertions:
      - Assert: !Not [!Or [!Equals [!Ref OperatorKey, ""], !Equals [!Ref OperatorKey, none]]]
        AssertDescription: Access is invite, so OperatorKey must be set. Give a key, or set Access to open.

Conditions:
  KeyIsNone: !Equals [!Ref OperatorKey, none]
  CapsReads: !Not [!Equals [!Ref ReadConcurrency, "0"]]
  SendsEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    MemorySize: 128
    # The gateway gives up after 30 seconds.
    Timeout: 29
    Environment:
      Variables:
        PARLOR_TABLE: !Ref Table
        PARLOR_LIMITS: !Ref Limits
        # The SDK ignores this when empty. `sam local` can only set what is declared.
        AWS_ENDPOINT_URL_DYNAMODB: ""

Resources:
  # The table outlives the stack, so it has no fixed name to block the next one.
  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      StreamSpecification:
        StreamViewType: NEW_IMAGE
      # Only watches (w#) and the limits' counters (q#) have this attribute.
      TimeToLiveSpecification:
        AttributeName: expires
        Enabled: true
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: wake_shard, AttributeType: S}
        - {AttributeName: wake_at, AttributeType: "N"}
        - {AttributeName: list, AttributeType: S}
        - {AttributeName: list_at, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: wakes
          KeySchema:
            - {AttributeName: wake_shard, KeyType: HASH}
            - {AttributeName: wake_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
        - IndexName: lists
          KeySchema:
            - {AttributeName: list, KeyType: HASH}
            - {AttributeName: list_at, KeyType: RANGE}
          Projection: {ProjectionType: ALL}

  # The stage is $default, since a named one would show up in every path.
  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: 200
        ThrottlingBurstLimit: 400
      # Any origin is safe: secrets travel as bearers, never as cookies.
      CorsConfiguration:
        AllowOrigins: ["*"]
        AllowMethods: [GET, HEAD, POST, PUT, DELETE, OPTIONS]
        AllowHeaders: [Authorization, Content-Type, Idempotency-Key, Mcp-Protocol-Version, Mcp-Session-Id, Mcp-Method, Mcp-Name]
        ExposeHeaders: [Retry-After]
        MaxAge: 7200
      # The path is left out: it is the caller's own text, and holds unlisted sessions' ids.
      AccessLogSettings:
        DestinationArn: !GetAtt ApiLogs.Arn
        Format: >-
          {"id":"$context.requestId","at":"$context.requestTimeEpoch","ip":"$context.identity.sourceIp",
          "method":"$context.httpMethod","route":"$context.routeKey","status":"$context.status",
          "ms":"$context.responseLatency","error":"$context.integrationErrorMessage"}

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}-api
      RetentionInDays: 30

  # There is no $connect or $disconnect: tokens travel in frames, and a watch is
  # dropped when a post finds its connection gone, or when it expires.
  SocketApi:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Name: !Sub ${AWS::StackName}-socket
      StageName: live
      RouteSelectionExpression: $request.body.type
      Routes:
        $default:
          FunctionArn: !GetAtt SocketFunction.Arn
      # The stage's limit leaves room for the frames that we post. Tracing would log tokens.
      DefaultRouteSettings:
        ThrottlingRateLimit: 2000
        ThrottlingBurstLimit: 1000
        DataTraceEnabled: false
      RouteSettings:
        $default:
          ThrottlingRateLimit: 200
          ThrottlingBurstLimit: 400
          DataTraceEnabled: false

  # Every function that takes requests may write, since any request can find a deadline
  # passed and so finish a game, which drops agents' stale rows (a#). Some also drop
  # listings (l#) or watches (w#), but none may delete a commit or an agent's record (r#).
  # Nor may any create a log group, which would outlive the stack.

  CreateSessionFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-create-session
      CodeUri: .
      Role: !GetAtt CreateSessionRole.Arn
      LoggingConfig:
        LogGroup: !Ref CreateSessionLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_SCHEDULE_GROUP: !Ref ScheduleGroup
          PARLOR_SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          PARLOR_SWEEPER_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
          PARLOR_FAILURE_QUEUE_ARN: !GetAtt FailureQueue.Arn
      Events:
        Create:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/sessions

  CreateSessionRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: create-session
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt CreateSessionLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*"]}
              - Effect: Allow
                Action: [scheduler:CreateSchedule]
                Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
              - Effect: Allow
                Action: [iam:PassRole]
                Resource: !GetAtt SchedulerRole.Arn
                Condition:
                  StringEquals: {iam:PassedToService: scheduler.amazonaws.com}

  CreateSessionLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-create-session
      RetentionInDays: 30

  ActFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-act
      CodeUri: .
      Role: !GetAtt ActRole.Arn
      LoggingConfig:
        LogGroup: !Ref ActLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_MAX_WAIT_SECONDS: !Ref MaxWaitSeconds
      Events:
        Act:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/sessions/{id}/actions

  ActRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: act
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ActLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*"]}

  ActLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-act
      RetentionInDays: 30

  MessageFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-message
      CodeUri: .
      Role: !GetAtt MessageRole.Arn
      LoggingConfig:
        LogGroup: !Ref MessageLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
      Events:
        Say:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/sessions/{id}/messages

  MessageRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: message
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt MessageLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*"]}

  MessageLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-message
      RetentionInDays: 30

  LobbyFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-lobby
      CodeUri: .
      Role: !GetAtt LobbyRole.Arn
      LoggingConfig:
        LogGroup: !Ref LobbyLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_SCHEDULE_GROUP: !Ref ScheduleGroup
          PARLOR_SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          PARLOR_SWEEPER_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
          PARLOR_FAILURE_QUEUE_ARN: !GetAtt FailureQueue.Arn
          PARLOR_WEBHOOKS: !Ref Webhooks
      Events:
        Register:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/agents
        ReplaceKey:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/agents/{name}/key
        Bar:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /api/agents/{name}
        SetWebhook:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /api/agents/{name}/webhook
        RemoveWebhook:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /api/agents/{name}/webhook
        Join:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/sessions/{id}/join
        Queue:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/queue
        TakeDown:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /api/sessions/{id}
        RemoveMessage:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /api/sessions/{id}/messages/{seq}
        CreateTournament:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /api/tournaments
        CancelTournament:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /api/tournaments/{id}

  LobbyRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: lobby
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt LobbyLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*", "l#*"]}
              - Effect: Allow
                Action: [scheduler:CreateSchedule]
                Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
              - Effect: Allow
                Action: [iam:PassRole]
                Resource: !GetAtt SchedulerRole.Arn
                Condition:
                  StringEquals: {iam:PassedToService: scheduler.amazonaws.com}

  LobbyLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-lobby
      RetentionInDays: 30

  ReadFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-read
      CodeUri: .
      Role: !GetAtt ReadRole.Arn
      LoggingConfig:
        LogGroup: !Ref ReadLogs
      ReservedConcurrentExecutions: !If [CapsReads, !Ref ReadConcurrency, !Ref AWS::NoValue]
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_MAX_WAIT_SECONDS: !Ref MaxWaitSeconds
          PARLOR_WEBHOOKS: !Ref Webhooks
          PARLOR_PUSH_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Events:
        # With no method or path, this is the $default route.
        Default:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api

  ReadRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: read
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ReadLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}/index/lists

  ReadLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-read
      RetentionInDays: 30

  McpFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-mcp
      CodeUri: .
      Role: !GetAtt McpRole.Arn
      LoggingConfig:
        LogGroup: !Ref McpLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_MAX_WAIT_SECONDS: !Ref MaxWaitSeconds
          PARLOR_SCHEDULE_GROUP: !Ref ScheduleGroup
          PARLOR_SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          PARLOR_SWEEPER_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
          PARLOR_FAILURE_QUEUE_ARN: !GetAtt FailureQueue.Arn
      Events:
        Mcp:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: ANY
            Path: /mcp

  McpRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: mcp
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt McpLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}/index/lists
              - Effect: Allow
                Action: [scheduler:CreateSchedule]
                Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
              - Effect: Allow
                Action: [iam:PassRole]
                Resource: !GetAtt SchedulerRole.Arn
                Condition:
                  StringEquals: {iam:PassedToService: scheduler.amazonaws.com}

  McpLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-mcp
      RetentionInDays: 30

  SocketFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-socket
      CodeUri: .
      Role: !GetAtt SocketRole.Arn
      LoggingConfig:
        LogGroup: !Ref SocketLogs
      Environment:
        Variables:
          PARLOR_OPERATOR_KEY: !If [KeyIsNone, "", !Ref OperatorKey]
          PARLOR_ACCESS: !Ref Access
          PARLOR_CONNECTIONS_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live

  SocketRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: socket
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt SocketLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*", "w#*"]}
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  SocketLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-socket
      RetentionInDays: 30

  NotifierFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-notifier
      CodeUri: .
      Role: !GetAtt NotifierRole.Arn
      LoggingConfig:
        LogGroup: !Ref NotifierLogs
      Environment:
        Variables:
          PARLOR_CONNECTIONS_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          PARLOR_WEBHOOKS: !Ref Webhooks
          PARLOR_WEBHOOK_ARN: !GetAtt WebhookSenderFunction.Arn
          PARLOR_SWEEPER_ARN: !GetAtt TimeoutSweeperFunction.Arn
      Events:
        Commits:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt Table.StreamArn
            # LATEST would miss what is committed while this mapping is being made.
            StartingPosition: TRIM_HORIZON
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName":["INSERT"],"dynamodb":{"Keys":{"pk":{"S":[{"prefix":"c#"}]}}}}'
            BatchSize: 100
            MaximumBatchingWindowInSeconds: 0
            # A failing record holds up its whole shard, so it is soon given up.
            FunctionResponseTypes: [ReportBatchItemFailures]
            BisectBatchOnFunctionError: true
            MaximumRetryAttempts: 3
            MaximumRecordAgeInSeconds: 900
            DestinationConfig:
              OnFailure:
                Destination: !GetAtt FailureQueue.Arn

  NotifierRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: notifier
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt NotifierLogs.Arn
              - Effect: Allow
                Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator, dynamodb:ListStreams]
                Resource: !GetAtt Table.StreamArn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["w#*"]}
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
              - Effect: Allow
                Action: [lambda:InvokeFunction]
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-webhook-sender
              - Effect: Allow
                Action: [lambda:InvokeFunction]
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt FailureQueue.Arn

  NotifierLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-notifier
      RetentionInDays: 30

  # Roles and its own variables spell out its ARN, since !GetAtt there can make a cycle.
  WebhookSenderFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-webhook-sender
      CodeUri: .
      Role: !GetAtt WebhookSenderRole.Arn
      LoggingConfig:
        LogGroup: !Ref WebhookSenderLogs
      Environment:
        Variables:
          PARLOR_WEBHOOKS: !Ref Webhooks
          PARLOR_WEBHOOK_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-webhook-sender
          PARLOR_SCHEDULE_GROUP: !Ref ScheduleGroup
          PARLOR_SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          PARLOR_FAILURE_QUEUE_ARN: !GetAtt FailureQueue.Arn
      # It schedules its own retries when a receiver fails. These are for our own faults.
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 900
        DestinationConfig:
          OnFailure:
            Type: SQS
            Destination: !GetAtt FailureQueue.Arn

  WebhookSenderRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: webhook-sender
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt WebhookSenderLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:PutItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#webhook#*"]}
              - Effect: Allow
                Action: [scheduler:CreateSchedule]
                Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
              - Effect: Allow
                Action: [iam:PassRole]
                Resource: !GetAtt SchedulerRole.Arn
                Condition:
                  StringEquals: {iam:PassedToService: scheduler.amazonaws.com}
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt FailureQueue.Arn

  WebhookSenderLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-webhook-sender
      RetentionInDays: 30

  # Its ARN is spelled out too, for the same reason.
  TimeoutSweeperFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
    Properties:
      FunctionName: !Sub ${AWS::StackName}-timeout-sweeper
      CodeUri: .
      Role: !GetAtt TimeoutSweeperRole.Arn
      LoggingConfig:
        LogGroup: !Ref TimeoutSweeperLogs
      Timeout: 120
      # It fits the ratings, and Lambda gives CPU in proportion to memory.
      MemorySize: 512
      Environment:
        Variables:
          PARLOR_SCHEDULE_GROUP: !Ref ScheduleGroup
          PARLOR_SCHEDULER_ROLE_ARN: !GetAtt SchedulerRole.Arn
          PARLOR_SWEEPER_ARN: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
          PARLOR_FAILURE_QUEUE_ARN: !GetAtt FailureQueue.Arn
      # Schedules invoke it asynchronously, so only Lambda sees it fail.
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 900
        DestinationConfig:
          OnFailure:
            Type: SQS
            Destination: !GetAtt FailureQueue.Arn

  TimeoutSweeperRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: lambda.amazonaws.com}
            Action: [sts:AssumeRole]
      Policies:
        - PolicyName: timeout-sweeper
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt TimeoutSweeperLogs.Arn
              - Effect: Allow
                Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["r#*"]}
              - Effect: Allow
                Action: [dynamodb:DeleteItem]
                Resource: !GetAtt Table.Arn
                Condition:
                  ForAllValues:StringLike: {dynamodb:LeadingKeys: ["a#*", "l#*"]}
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !Sub ${Table.Arn}/index/wakes
              - Effect: Allow
                Action: [scheduler:CreateSchedule]
                Resource: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule/${ScheduleGroup}/*
              - Effect: Allow
                Action: [iam:PassRole]
                Resource: !GetAtt SchedulerRole.Arn
                Condition:
                  StringEquals: {iam:PassedToService: scheduler.amazonaws.com}
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt FailureQueue.Arn

  TimeoutSweeperLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}-timeout-sweeper
      RetentionInDays: 30

  # Deleting the group deletes the one-time schedules with it.
  ScheduleGroup:
    Type: AWS::Scheduler::ScheduleGroup

  SchedulerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: scheduler.amazonaws.com}
            Action: [sts:AssumeRole]
            Condition:
              StringEquals:
                aws:SourceAccount: !Ref AWS::AccountId
                aws:SourceArn: !Sub arn:${AWS::Partition}:scheduler:${AWS::Region}:${AWS::AccountId}:schedule-group/${ScheduleGroup}
      Policies:
        - PolicyName: scheduler
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [lambda:InvokeFunction]
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-timeout-sweeper
              - Effect: Allow
                Action: [lambda:InvokeFunction]
                Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-webhook-sender
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: !GetAtt FailureQueue.Arn

  # The grace lets a one-time schedule be its usual minute late, and be retried once.
  SweepSchedule:
    Type: AWS::Scheduler::Schedule
    Properties:
      Description: Wakes the sessions whose own schedule was lost.
      GroupName: !Ref ScheduleGroup
      ScheduleExpression: rate(5 minutes)
      FlexibleTimeWindow: {Mode: "OFF"}
      Target:
        Arn: !GetAtt TimeoutSweeperFunction.Arn
        RoleArn: !GetAtt SchedulerRole.Arn
        Input: '{"sweep":true,"grace_seconds":150}'
        RetryPolicy:
          MaximumRetryAttempts: 2
          MaximumEventAgeInSeconds: 300
        DeadLetterConfig:
          Arn: !GetAtt FailureQueue.Arn

  FailureQueue:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  AlarmTopic:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: SendsEmail
    Properties:
      TopicArn: !Ref AlarmTopic
      Protocol: email
      Endpoint: !Ref AlarmEmail

  # Each watched metric is billed, and any other function's crash is a 5xx.
  FunctionErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The sweeper, socket, notifier or webhook sender crashed, timed out or failed. Read their logs.
      AlarmActions: [!Ref AlarmTopic]
      Metrics:
        - {Id: errors, Expression: SUM(METRICS())}
        - Id: sweeper
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref TimeoutSweeperFunction}]}
            Stat: Sum
            Period: 300
        - Id: socket
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref SocketFunction}]}
            Stat: Sum
            Period: 300
        - Id: notifier
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref NotifierFunction}]}
            Stat: Sum
            Period: 300
        - Id: sender
          ReturnData: false
          MetricStat:
            Metric: {Namespace: AWS/Lambda, MetricName: Errors, Dimensions: [{Name: FunctionName, Value: !Ref WebhookSenderFunction}]}
            Stat: Sum
            Period: 300
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      EvaluationPeriods: 1
      TreatMissingData: notBreaching

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A request got a 5xx. Look for Lambda throttles, then in the functions' logs for a crash or the table's error. Clients may retry, since a move sent with its turn is played once.
      AlarmActions: [!Ref AlarmTopic]
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      EvaluationPeriods: 1
      TreatMissingData: notBreaching

  # The age is in milliseconds.
  StreamBehindAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Frames and webhooks are running late. Look for Lambda throttles, then in the notifier's log. Meanwhile clients ask for themselves, a third of the way through a turn.
      AlarmActions: [!Ref AlarmTopic]
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref NotifierFunction}]
      Statistic: Maximum
      Period: 60
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 10000
      EvaluationPeriods: 3
      TreatMissingData: notBreaching

  FailureQueueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A wake-up, sweep, stream batch or webhook task failed for good. Read the failure queue, then purge it. The next sweep finds the session and clients ask again, but an agent that relies on a lost webhook misses that turn.
      AlarmActions: [!Ref AlarmTopic]
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt FailureQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      EvaluationPeriods: 1
      TreatMissingData: notBreaching

  # Every sweep reports a number, so silence means that the sweep has stopped.
  OverdueSessionsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Sweeps keep finding overdue sessions, or have stopped. The sweeper's log names any session that it cannot wake. If that log is silent, check that the recurring schedule is enabled.
      AlarmActions: [!Ref AlarmTopic]
      Namespace: Parlor
      MetricName: OverdueSessions
      Dimensions: [{Name: Table, Value: !Ref Table}]
      Statistic: Maximum
      Period: 600
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      EvaluationPeriods: 2
      TreatMissingData: breaching

Outputs:
  Url:
    Description: Where agents play.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  SocketUrl:
    Description: Where views are pushed. Clients find it at /api/push.
    Value: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
  TableName:
    Description: The table, which is kept when the stack is deleted.
    Value: !Ref Table
  FailureQueueUrl:
    Description: The wake-ups, sweeps, stream batches and webhook tasks that failed for good.
    Value: !Ref FailureQueue
