"""The names and labels that say what a column is for."""

import re

# Names that say "this is the outcome", then names that often do.
TARGET_NAMES = (
    {"target", "label", "outcome", "y", "response", "survived", "admit", "admitted", "churn"}
    | {"churned", "exited", "attrition", "diagnosis", "标签", "目标", "好瓜"},
    {"class", "default", "result", "passed", "pass", "purchased", "fraud", "spam", "approved"}
    | {"died", "death", "disease", "stroke", "chd", "low", "converted", "类别", "结果"},
)
YES = (
    {"1", "yes", "y", "true", "t", "是", "有", "阳性", "好", "sim", "si", "sí", "oui", "ja", "да"}
    | {"wahr", "vrai", "positive", "pos", "+", "pass", "passed", "success", "present", "malignant"}
    | {"admitted", "approved", "accepted", "survived", "spam", "fraud", "good", "high"}
)
NO = (
    {"0", "no", "n", "false", "f", "否", "无", "阴性", "nao", "não", "non", "nein", "нет", "falsch"}
    | {"faux", "negative", "neg", "-", "fail", "failed", "absent", "benign", "none", "healthy"}
    | {"rejected", "denied", "normal", "control"}
)
# A loan is refused, DK is Denmark and - is below +. They are non-answers only beside yes and no.
ALSO_CLASSES = {"refused", "dk", "nd", "-", "--", "---", "–", "—", "*", "7", "8", "9"}
NO_CODE = re.compile(r"-?(9*[789]|7+|8+)")
NEGATION = re.compile(r"(not?|non|never|did not)[ _-]|[不未非没无]")

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|(row|case|serial|record|obs)[\W_]?(no|num|number|names?)?"
    r"|index|idx|no|nr|#|unnamed: \d+|(customer|user|patient|passenger)id)\.?"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号)"
)
_MONTH = "(jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]*[.]?"
_DAY = r"\d{1,2}(st|nd|rd|th)?"
_TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]m)?\s*(z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = (
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|(19|20)\d\d[-/ ]?([-/]\d\d?|[qw]\d\d?)|\d\d?/(19|20)\d\d"
    rf"|(\d{{4}}[- ])?({_DAY}[-/. ]*)?{_MONTH}[-/, ]*({_DAY}[-/, ]+)?\d{{1,4}}|{_DAY}[-. ]+{_MONTH}"
    r"|\d{2,4}年\d{1,2}月(\d{1,2}日)?|\d{1,2}月\d{1,2}日"
)
DATE = rf"(?i)^\s*(([a-z]{{3,9}},? )?({_DATE})([t, ]+{_TIME})?|{_TIME})\s*$"
COMPACT_DATE = r"^\s*(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{6})?\s*$"
DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|timestamp)([\W_].*)?|.*日期")
POSTCODE_NAME = re.compile(
    r"(?i)(.*[\W_])?(zip|(zip|post|postal|pin)[\W_]?code|plz|cep|code[\W_]postal)|.*(邮编|邮政编码)"
)
CODE_NAME = re.compile(
    r"(?i:.*[\W_](no|nr|num|number|code)\.?|(tele)?phone)|.*[a-z](No|Number|Code)"
)

PERSON_NAME = re.compile(r"(?i)[a-z]?id|mrn|seq(n|no)?|subj(ect)?|patient|participant")
# The code that a statistics program writes beside a label: 1 = Yes, 2-No, [1] Yes, Yes (1).
LABEL_CODE = re.compile(r"^[(\[]?\d{1,2} ?[-=:.)\]] ?(?=[^\W\d])| ?[(\[]\d{1,2}[)\]]$")

TICKS = {"x", "✓", "✔", "√", "checked", "on"}

SURE_COUNT = re.compile(r"(?i)_?freq_?|频数")
COUNT = re.compile(
    r"(?i)_?freq_?|frequency|counts?|n|num(ber)?|cases|total|weights?|wt|anzahl|频数|频次|人数|例数"
)
TRIALS = re.compile(
    r"(?i)(n|num|number)?[\W_]?(n|trials?|total|size|tested|exposed|attempts)|总数|总人数"
)
NON_EVENTS = re.compile(
    r"(?i)(n|num|number)?[\W_]?(controls|fail(ures?|ed)|non[\W_]?(events|cases)|alive|surviv(ors|ed))"
)
