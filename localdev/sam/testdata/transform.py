"""Print a SAM template as JSON, as CloudFormation sees it after the transform."""

import json
import sys
from pathlib import Path

from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator
from samtranslator.yaml_helper import yaml_parse

template = yaml_parse(Path(sys.argv[1]).read_text())
for resource in template["Resources"].values():
    if resource.get("Properties", {}).get("CodeUri") == ".":
        # The transform takes only code that has been uploaded.
        resource["Properties"]["CodeUri"] = "s3://bucket/code.zip"
json.dump(Translator({}, Parser()).translate(template, {}), sys.stdout)
