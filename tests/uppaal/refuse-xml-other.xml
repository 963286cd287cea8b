<!-- refused: 2:1 no UPPAAL model -->
<html/>
