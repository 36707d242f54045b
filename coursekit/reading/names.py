"""What a column's name says about the column."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from .cells import (
    CLASS_PAIRS,
    CLASS_WORDS,
    YES_NO_PAIRS,
    is_missing,
    label_key,
    normalised,
)


class Role(Enum):
    TRUTH = auto()  # y_true
    LABEL = auto()  # class: the truth, unless another column claims to be
    SCORE = auto()  # probability
    PREDICTION = auto()  # y_pred: either scores or predicted classes
    OTHER = auto()  # id, age
    UNKNOWN = auto()


class Kind(Enum):
    """What a column that holds neither labels nor scores is, by its name."""

    PATIENT = auto()  # patient_id
    SAMPLE = auto()  # id, rowIndex
    COHORT = auto()
    FOLD = auto()
    REPEAT = auto()
    VISIT = auto()  # one of a patient's rows
    MODEL = auto()  # another prediction of the same samples
    GROUP = auto()  # hospital, batch, or any other id
    TRAIT = auto()  # smoker
    UNKNOWN = auto()


SCORING = (Role.SCORE, Role.PREDICTION)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TRUTH = _words(
    "true truth ytrue groundtruth gt actual gold observed obs pathology "
    "真实 真實 实际 實際 真值 金标准 病理"
)
_LABEL = _words(
    "label labels class outcome target y ytest diagnosis diagnose diagnostico "
    "标签 標籤 类别 分类 诊断 结局"
)
PROBABILITY = _words(
    "prob probs proba yprob probability probabilities wahrscheinlichkeit probabilite "
    "probabilidad probabilita 概率 機率 几率"
)
_SCORE = PROBABILITY | _words("score scores yscore risk logit 评分 得分 分数 分值 风险")
_PREDICTION = _words(
    "pred preds ypred predict predicted prediction predictions yhat hat fitted call "
    "called guess 预测 預測"
)
# These describe a patient or a run, even beside another word: age_at_diagnosis.
COVARIATE = _words(
    "age sex gender weight height bmi year date time fold batch site split seed epoch "
    "years loss error residual threshold cutoff correct "
    "alter geschlecht gewicht sexe poids edad sexo sesso peso "
    "年龄 性别 体重 身高 日期 时间 批次 阈值"
)
_IDENTIFIER = _words(
    "id ids index idx row rownames unnamed no nr number sample patient subject name "
    "mrn pid uid 编号 序号 样本 患者 姓名 号 病理号"
)
_FILLER = _words("model test value of ground standard result 模型 结果 值")
_OUTCOME = _words(
    "status group response event death dead died survived relapse reference condition "
    "分组 组别 状态 患病"
) | {pair[1] for pair in CLASS_PAIRS if len(pair[1]) > 1}
_NOT_A_ROW = _OUTCOME - {"case"}
_TELLING = _TRUTH | _LABEL | _SCORE | _PREDICTION
EITHER_CLASS = _words("label labels class 标签 標籤 类别 分类")  # true or predicted
_CONFIDENCE = _words("confidence conf certainty 置信度")

_MODEL_KIND = _words(
    "model classifier logistic lr glm lasso ridge forest rf xgb xgboost lightgbm lgbm "
    "catboost gbm boosting tree bayes svm knn mlp nn cnn net resnet ensemble nomogram "
    "radiomics 模型 列线图"
)

# The words below give a column a job, spare a question, or suggest its answer.
_SUBSET = _words("cohort set data dataset split 队列 数据 集")
_KINDS = {
    Kind.PATIENT: _words(
        "patient patients patientid pt ptid pat patno pid subject subjectid subj "
        "subjid usubjid donor participant person individual animal case caseid mrn "
        "患者 病人 受试者 住院号 病案号 病历号 病例号 门诊号 登记号"
    ),
    Kind.COHORT: _SUBSET,
    Kind.FOLD: _words("fold folds kfold resample 折"),
    Kind.REPEAT: _words("repeat repeats repetition rep 重复"),
    Kind.VISIT: _words(
        "visit eye side laterality lesion slice view scan session replicate "
        "随访次数 就诊 访视 眼别"
    ),
    Kind.MODEL: _words(
        "model models classifier algorithm method learner estimator config tuning "
        "trial epoch checkpoint mtry lambda run seed iteration iter imputation "
        "reader rater observer 模型 算法 方法"
    ),
    Kind.GROUP: _words(
        "site center centre hospital batch group scanner 医院 中心 批次 分组 组别"
    ),
    Kind.SAMPLE: _words("id uid uuid barcode accession row 编号 病理号"),
}
_BESIDE_A_KIND = _words(
    "id ids uid barcode index idx no nr num number code key name sample bcr "
    "unique cv k outer test 编号 号 名称 样本 次数 数 第 交叉验证"
)
_TRAIT = _words(
    "smoker smoking diabetes hypertension stage grade histology subtype surgery race "
    "ethnicity diagnosis status risk date comment remark note notes "
    "吸烟 糖尿病 高血压 分期 分级 手术 日期 备注"
)
HARMLESS = _words("age sex gender correct error alter geschlecht sexe sexo 年龄 性别")
_TRAINING = _words(
    "train training trainset trainingset trainval discovery derivation development "
    "modeling modelling 训练 訓練 建模 开发 发现 推导"
)
_VALIDATION = _words("val validation replication holdout 验证")
_TEST = _words("test testing testset testdata 测试")
_HELD_OUT = _VALIDATION | _TEST | _words("valid ext external")
_INTERNAL = _words("internal 内部")
_TIME = _words(
    "time times duration day days week weeks month months years follow followup fu "
    "survival surv os pfs dfs rfs dss pfi dfi efs tte ttp 时间 天 月 随访 生存"
)
_NO_FOLLOW_UP = _words("age prothrombin clotting inference 年龄 凝血")

# Chinese has no spaces, so its known words are looked for inside the name.
_KNOWN = COVARIATE | _TELLING | _IDENTIFIER | _FILLER | _OUTCOME | CLASS_WORDS
_KNOWN |= _CONFIDENCE | _MODEL_KIND | _BESIDE_A_KIND | _TRAIT | _TIME | _NO_FOLLOW_UP
_KNOWN = _KNOWN.union(_TRAINING, _HELD_OUT, _INTERNAL, *_KINDS.values())
_CHINESE = sorted((word for word in _KNOWN if not word.isascii()), reverse=True)
_ALPHABETIC = r"[^\W\d_\u2e80-\U0003ffff]+"
# 是否 and 有无 mean "whether", and name neither class.
_WORD = re.compile("|".join(["是否|有无", *_CHINESE, _ALPHABETIC, r"\d+|[^\W_]"]))
_SPSS_PREDICTION = re.compile(r"(?:PRE|PGR)_\d+")  # saved probability, saved group
# When a marker was measured, as in crp_day_0.
MOMENT = re.compile(r"(?i)(?<![a-z])(?:day|week|month|hour|visit|[dht])[ _.]?\d+")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


@lru_cache(maxsize=10_000)
def words_in(name: str) -> frozenset[str]:
    """The words of y_true, yTrue, y.true or 真实标签."""
    text = normalised(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:300]))
    return frozenset(
        _WORD.findall(unicodedata.normalize("NFD", text).translate(_ACCENTS))
    )


def role_of(name: str) -> Role:
    words = words_in(name)
    if words & _SCORE or words == {"p"}:
        return Role.SCORE
    if words & _PREDICTION or _SPSS_PREDICTION.fullmatch(name):
        return Role.PREDICTION
    if words & COVARIATE:
        return Role.OTHER
    if words & _TRUTH:
        return Role.TRUTH
    if words & _LABEL:
        return Role.LABEL
    names_a_row = (words & _IDENTIFIER or "号" in name) and not words & _NOT_A_ROW
    return Role.OTHER if names_a_row else Role.UNKNOWN


def is_identifier(name: str) -> bool:
    """Whether a name means an id and nothing else: 'patient id', not 'sample type'."""
    words = words_in(name)
    return bool(words & _IDENTIFIER) and words <= _IDENTIFIER | {"case"}


def kind_of(name: str) -> Kind:
    """'hospital_number' and 'donor' have a kind, but not 'hospital_days'."""
    words = words_in(name)
    if words == {"pt"}:  # also the prothrombin time
        return Kind.UNKNOWN
    if words == {"case"}:  # which may be mild or severe
        return Kind.GROUP
    for kind, own in _KINDS.items():
        if words & own and words <= own | _BESIDE_A_KIND:
            return kind
    if words & _KINDS[Kind.SAMPLE]:
        return Kind.GROUP
    return Kind.TRAIT if words & _TRAIT else Kind.UNKNOWN


def may_be_follow_up(name: str) -> bool:
    """'OS.time', 'dtime' and 'days_to_relapse', but not 'crp_day_1' or 'age_months'."""
    words = words_in(name)
    is_timed = words & _TIME or name.lower().endswith("time") or words == {"t"}
    is_other = words & (_NO_FOLLOW_UP | _SCORE | _PREDICTION) or MOMENT.search(name)
    return bool(is_timed) and not is_other


def is_prediction(name: str) -> bool:
    """Whether a model seems to have given the scores: 'risk' or 'xgb', not 's100b'."""
    words = words_in(name)
    is_marked = words & _MODEL_KIND or re.fullmatch(r"(?i)p[_.]?[01]|column \d+", name)
    return role_of(name) in SCORING or bool(is_marked)


def is_confidence(name: str) -> bool:
    words = words_in(name)
    return bool(words & _CONFIDENCE or ("max" in words and words & PROBABILITY))


def is_standard(name: str) -> bool:
    """Whether a name leaves no doubt: 'risk score' does, 'Gleason score' does not."""
    words = words_in(name)
    return bool(words & _TELLING) and words <= _TELLING | _FILLER | CLASS_WORDS


def suggests_outcome(name: str) -> bool:
    return bool(words_in(name) & (_OUTCOME | _LABEL | _TRUTH))


def training_values(values: Iterable[object], name: str = "") -> tuple[str, ...]:
    """Those of a column's values that mark training rows, as text, each once."""
    texts = {text: words_in(text) for text in map(str, dict.fromkeys(values))}
    flag = words_in(name) - _SUBSET - {"is", "in", "flag", "是否"}
    # A yes or no under "is_train" or "in_test_set". A bare "test" is a test's result.
    is_held_out = flag <= _HELD_OUT - {"valid"} and flag != words_in(name)
    if flag and (flag <= _TRAINING or is_held_out):
        marks = {pair[flag <= _TRAINING] for pair in YES_NO_PAIRS}
        if marked := tuple(text for text in texts if label_key(text) in marks):
            return marked
    # "Resistance training" and the scanner "GE Discovery" stand beside no test set.
    lists_sets = bool(words_in(name) & _SUBSET)
    has_test_set = any(words & _HELD_OUT for words in texts.values())

    def is_training(words: frozenset[str]) -> bool:
        is_bare = all(w in _TRAINING | {"group", "组"} or w.isdecimal() for w in words)
        is_a_set = (
            lists_sets or has_test_set or is_bare or words & (_SUBSET | {"train"})
        )
        return bool(words & _TRAINING and is_a_set and not words & {"non", "not", "非"})

    if named := tuple(text for text, words in texts.items() if is_training(words)):
        return named
    # Beside validation sets, a single set under any other name is the training set.
    checks = _VALIDATION | (_TEST if lists_sets else frozenset())
    rest = [t for t, w in texts.items() if not (w & _HELD_OUT or is_missing(t))]
    is_single = len(rest) == 1 and not texts[rest[0]] & (_INTERNAL | {"non", "not"})
    return tuple(rest) if is_single and any(w & checks for w in texts.values()) else ()
