"""What a worksheet holds besides its values: hidden rows, totals, formulas and formats.

No single library reads these from every kind of workbook, so each kind has a module here.
"""
