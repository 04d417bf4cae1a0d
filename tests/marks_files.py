"""Files of marks, which the command and the marking page must read alike.

They are for the students ab12, 007 and Zoë, and for an exercise squared-hinge of 4 points in 10.
"""

HEAD = "student,exercise,points,comment\n"
USUAL = [("ab12", "squared-hinge", 3.5, "Très bien, oui"), ("007", "total", -1, "")]
ACCENTS = f"{HEAD}Zoë,total,1,It’s “fine” – 5 €\n"
ACCENTED = [("Zoë", "total", 1, "It’s “fine” – 5 €")]

# Each file, with its student, exercise, points and comment in every row.
READ = {
    "plain": (f'{HEAD}ab12,squared-hinge,3.5,"Très bien, oui"\n007,total,-1,\n', USUAL),
    "semicolons": (
        "\ufeffsep=;\r\nStudent;Exercise;Points;Comment\r\n;;;\r\n"
        "AB12;Squared_Hinge;3,5;Très bien, oui\r\n7;TOTAL;-1",
        USUAL,
    ),
    "tabs": (
        "Marks\n\npoints\tcomment\tstudent\texercise\n"
        "3.50\tTrès bien, oui\t ab12 \tsquared hinge\n−1\t\t007\ttotal",
        USUAL,
    ),
    "more-columns": (
        "Student:,exercise,points,comments,why,\r"
        'ab12,squared-hinge,"3,5","Très bien, oui",x\r007,total,\'-1,,',
        USUAL,
    ),
    "all-quoted": (
        '"student";"exercise";"points";"comment"\n'
        '"ab12";"squared-hinge";"3,5E+00";"Très bien, oui"\n"007";"total";"-1E+00";""\n',
        USUAL,
    ),
    "excel": (ACCENTS.encode("cp1252"), ACCENTED),
    "unicode-text": (ACCENTS.replace(",", "\t").encode("utf-16"), ACCENTED),
    "accent-apart": (ACCENTS.replace("ë", "e\N{COMBINING DIAERESIS}"), ACCENTED),
    "late-accent": ("\n" * 250_000 + ACCENTS, ACCENTED),
    "no-comments": ("student,exercise,points\nab12,total,.5", [("ab12", "total", 0.5, "")]),
    "many-commas": (
        "student;exercise;points;comment\nab12;total;1;a, b, c, d, e, f, g",
        [("ab12", "total", 1, "a, b, c, d, e, f, g")],
    ),
    "numbers-as-comments": (
        f'{HEAD}ab12,total,2,\'69\n007,total,2,"69"\nZoë,total,2.5,69',
        [("ab12", "total", 2, "69"), ("007", "total", 2, "69"), ("Zoë", "total", 2.5, "69")],
    ),
    "signs": (
        f'{HEAD}ab12,total,,"\'- 3: w*(1-e*l);\'=1\r\n\r\n- and\r> 1 ""so"""\n'
        "007,total,0,''=1 is 5\" long",
        [
            ("ab12", "total", None, '- 3: w*(1-e*l);=1\n\n- and\n> 1 "so"'),
            ("007", "total", 0, "'=1 is 5\" long"),
        ],
    ),
    "mistake": (
        f"{HEAD}Mistake-Syntax,squared-hinge,1,",
        [("mistake-syntax", "squared-hinge", 1, "")],
    ),
}

_ROWS = {
    "ab21,total,1,": "there is no student 'ab21'.",
    ",total,1,": "there is no student ''.",
    "constructor,total,1,": "there is no student 'constructor'.",
    "ab12,hinge,1,": "there is no exercise 'hinge'. Choose from",
    "AB12,Total,1,": "AB12 has a row for total already, on line 2.",
    "ab12,squared-hinge,4.5,": "4.5 points are beyond the maximum of squared-hinge, which is 4.",
    "007,total,99,": "99 points are beyond the maximum of total",
    "ab12,squared-hinge,-1,": "squared-hinge cannot have -1 points.",
    "ab12,squared-hinge,03-May,": "the points '03-May' are not a number.",
    "ab12,squared-hinge,3,5": "a ',' seems to have split a number. Write 3.5, or '5 if that is",
    "ab12,squared-hinge,3,good, but": "a ',' seems to have split a number or a comment.",
    'ab12,squared-hinge,3,"open\n007,total,1,': "this is not well-formed CSV",
    'ab12,squared-hinge,3,"so" it is': "this is not well-formed CSV",
    "mistake-00000,squared-hinge,1,": "squared-hinge has no mistake 'mistake-00000'.",
    "mistake-syntax,total,1,": "total has no mistake",
}
# Each file, with the words that follow its name.
REFUSED = {
    row: (f'{HEAD}ab12,total,1,"two\nlines"\n\n{row}\n', f", line 5: {words}")
    for row, words in _ROWS.items()
} | {
    "empty": ("", " needs a row with the headings student, exercise, points, comment."),
    "no-points": ("student,exercise,mark\n", " needs a row with the headings"),
    "twice": ("student,exercise,points,Points\n", ", line 1: two columns are called points."),
    "own-twice": ("student,exercise,points,x,x\n", ", line 1: two columns are called x."),
    "no-encoding": (f"{HEAD}ab12,total,1,Tr".encode() + b"\x8fs bien", " is not text in a known"),
    "workbook": (b"PK\3\4\0\0\x81 a workbook", " is not text in a known encoding."),
}
