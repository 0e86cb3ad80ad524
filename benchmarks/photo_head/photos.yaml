# The photos that the head was trained on. None of them is in this repository.
#
# `file` is a GitHub owner and repository, and then a path in that repository. Licences are as that
# repository or the COCO data set states them.
#
# The boxes are model-labelled and rough. Each is left,top,right,bottom in percent of the photo, and a
# later box covers an earlier one. What no box covers was not used. Roofs count as `other`.

- file: Obmutescence/COCO-MINI/train2017/000000107438.jpg
  credit: "https://www.flickr.com/photo.gne?id=4579654810, COCO image 107438"
  licence: CC BY 2.0
  boxes:
    sky: 0,0,100,24 0,24,58,40 66,24,82,33
    water: 0,45,17,57
    other: 20,45,100,100 0,64,20,100 85,33,100,45 61,31,64,45
- file: Obmutescence/COCO-MINI/train2017/000000174375.jpg
  credit: "https://www.flickr.com/photo.gne?id=7290087816, COCO image 174375"
  licence: CC BY 2.0
  boxes:
    sky: 28,0,76,10
    other: 0,72,44,100 56,72,100,100 2,38,40,48 0,60,42,70 58,60,100,70 0,0,14,18
    body: 46,55,53,70
- file: Obmutescence/COCO-MINI/train2017/000000129648.jpg
  credit: "https://www.flickr.com/photo.gne?id=5438252538, COCO image 129648"
  licence: CC BY 2.0
  boxes:
    other: 42,35,100,100 0,45,17,72
    body: 22,34,33,43 23,47,30,60
    head: 11,35,18,44
- file: Obmutescence/COCO-MINI/train2017/000000231460.jpg
  credit: "https://www.flickr.com/photo.gne?id=2904096207, COCO image 231460"
  licence: CC BY 2.0
  boxes:
    sky: 41,0,61,13 68,0,100,18 68,18,77,27 48,13,61,28 43,48,54,58
    wall or window: 0,0,37,26 0,47,28,62 84,24,100,60
    other: 9,31,60,43 45,72,100,100 69,40,80,48
- file: Obmutescence/COCO-MINI/train2017/000000525891.jpg
  credit: "https://www.flickr.com/photo.gne?id=212255366, COCO image 525891"
  licence: CC BY 2.0
  boxes:
    sky: 0,0,8,40 28,0,48,12 68,0,80,14 74,16,86,27 9,15,15,34
    other: 30,30,68,100 0,62,100,100 10,42,22,62 18,14,26,36 90,0,100,25
- file: Obmutescence/COCO-MINI/train2017/000000234748.jpg
  credit: "https://www.flickr.com/photo.gne?id=5056705611, COCO image 234748"
  licence: CC BY 2.0
  boxes:
    wall: 52,0,100,58 24,11,52,22
    other: 0,42,42,100 42,91,100,100 66,72,100,90 20,25,40,42
    body: 45,41,53,58 50,60,56,78
    head: 46,31,51,39
- file: Obmutescence/COCO-MINI/val2017/000000269314.jpg
  credit: "https://www.flickr.com/photo.gne?id=3178700644, COCO image 269314"
  licence: CC BY 2.0
  boxes:
    sky: 20,0,40,10 32,8,52,25 86,18,100,70 70,35,86,52 0,64,12,100 45,82,62,100
    other: 0,8,18,38 18,22,36,38 56,3,64,32 70,4,80,26 5,49,30,57 82,80,94,98 50,50,62,70
- file: Obmutescence/COCO-MINI/val2017/000000126107.jpg
  credit: "https://www.flickr.com/photo.gne?id=100911501, COCO image 126107"
  licence: CC BY 2.0
  boxes:
    sky: 0,0,33,52 33,30,48,52 60,0,100,20 78,36,100,52 48,50,78,53
    water: 0,55,100,68 0,68,70,77
    other: 25,86,90,100 2,85,20,100 56,39,72,45
- file: Obmutescence/COCO-MINI/val2017/000000577932.jpg
  credit: "https://www.flickr.com/photo.gne?id=5159956078, COCO image 577932"
  licence: CC BY 2.0
  boxes:
    other: 5,52,32,100 32,92,100,100 60,72,100,92 84,56,100,72 30,43,40,50 38,4,62,11
    wall: 0,0,28,22 36,13,62,30 66,0,76,45
    window: 5,14,11,21 14,14,19,21 5,2,11,9 14,2,19,9 52,18,58,25
    body: 39,50,56,66 40,66,46,80 68,46,72,58 61,47,64,58
    head: 43,43,52,48
- file: Obmutescence/COCO-MINI/val2017/000000405279.jpg
  credit: "https://www.flickr.com/photo.gne?id=443807489, COCO image 405279"
  licence: CC BY 2.0
  boxes:
    sky: 0,0,100,16 0,16,40,62 85,16,100,45 52,53,66,62
    water: 0,66,44,74 52,67,64,72
    other: 0,80,100,100 80,70,100,80
- file: Obmutescence/COCO-MINI/val2017/000000183709.jpg
  credit: "https://www.flickr.com/photo.gne?id=267588789, COCO image 183709"
  licence: CC BY 2.0
  boxes:
    sky: 14,0,35,19 59,0,64,22 44,0,58,7
    any building: 10,23,35,34 67,14,84,35
    wall: 84,0,100,17
    window: 87,12,94,21 87,0,95,5
    body: 22,50,50,98 0,52,14,85 82,58,100,100 72,80,82,100 52,58,62,72
    head: 30,35,42,45 0,36,9,45 93,27,100,48
    other: 52,44,84,52 54,80,66,95 66,54,78,68
- file: Obmutescence/COCO-MINI/val2017/000000214753.jpg
  credit: "https://www.flickr.com/photo.gne?id=8392128987, COCO image 214753"
  licence: CC BY 2.0
  boxes:
    water: 30,0,100,18 65,18,100,36
    other: 0,44,34,100 34,76,100,100 76,58,100,76 0,24,30,40 60,48,71,60 41,48,48,60
    body: 40,34,45,44 60,33,64,43
- file: Obmutescence/COCO-MINI/val2017/000000511599.jpg
  credit: "https://www.flickr.com/photo.gne?id=5057922539, COCO image 511599"
  licence: CC BY 2.0
  boxes:
    water: 0,29,100,42 86,42,100,58 0,42,7,60
    other: 0,69,100,100 0,12,64,26 15,45,27,54
    body: 48,50,51,60 61,48,64,56 72,50,75,58 38,46,41,55
- file: Obmutescence/COCO-MINI/val2017/000000423617.jpg
  credit: "https://www.flickr.com/photo.gne?id=8195678412, COCO image 423617"
  licence: CC BY 2.0
  boxes:
    other: 0,0,100,100
- file: Obmutescence/COCO-MINI/val2017/000000199055.jpg
  credit: "https://www.flickr.com/photo.gne?id=5134639056, COCO image 199055"
  licence: CC BY 2.0
  boxes:
    wall: 0,0,28,52 82,0,100,75 68,36,82,70
    other: 0,65,30,100 30,95,100,100 76,84,100,95
    body: 36,26,62,58 35,58,43,80 56,58,66,75 64,24,78,31
    head: 46,7,59,22
- file: Obmutescence/COCO-MINI/val2017/000000020247.jpg
  credit: "https://www.flickr.com/photo.gne?id=6473127891, COCO image 20247"
  licence: CC BY 2.0
  boxes:
    other: 0,0,100,100
- file: Riretta/Colourisation_w_Capsules/data/COCOstuff/0/000000002473.jpg
  credit: "https://www.flickr.com/photo.gne?id=4377710907, COCO image 2473"
  licence: CC BY 2.0
  boxes:
    sky: 0,0,100,20 0,20,36,33 62,20,100,56 30,40,43,56 52,45,62,66
    other: 0,90,100,100 0,48,8,82 17,55,32,82 42,72,52,85 82,72,92,85 0,84,17,90 28,85,45,90
    body: 46,27,51,52 70,71,77,85
- file: codewithminer/ImageCaptioning/images/COCO_val2014_000000000872.jpg
  credit: "https://www.flickr.com/photo.gne?id=7805810128, COCO image 872"
  licence: CC BY 2.0
  boxes:
    other: 0,0,28,72 72,0,100,100 28,0,72,14 0,88,30,100 46,88,72,100
    body: 38,33,52,75 35,60,42,88 50,29,60,42
    head: 35,22,44,32 51,17,59,26
- file: imazen/codec-corpus/clic2025/final-test/0369d229ba4c9965d5caeb38c359a027a810968eee930b81520b604e76b4df14.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    wall: 0,0,100,24 0,24,12,50 90,24,100,55
    head: 28,33,75,72 14,52,28,80 72,48,86,78
    body: 12,88,88,100
- file: imazen/codec-corpus/clic2025/final-test/1b4ad095795ac552b38a21d51be7bfaee8e7d0a70619d84767814321df4ed062.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 10,0,100,22 35,22,100,33 66,33,100,50
    other: 0,58,100,100 0,35,18,58 18,46,42,58
- file: imazen/codec-corpus/clic2025/final-test/2397c73f8feeb8f630fe055da5551c671794afae80528e8612dc62fc0cf61294.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 14,0,82,24 52,32,92,38 82,0,100,10 12,28,26,38
    other: 0,92,100,100 80,70,100,92 0,4,7,30 0,44,20,52
    body: 13,63,21,84 29,64,39,86 49,62,60,88 61,63,68,78
    head: 15,58,19,62 51,56,56,61 32,56,37,61
- file: imazen/codec-corpus/clic2025/final-test/2684452db505ddbbb53f42a3f3bcfe86fdd0d6d8d98c029db4b4c6fc1f55b750.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    wall: 0,9,48,28 68,9,100,20
    window: 12,13,22,18 75,13,85,18 42,13,50,18 12,3,19,8 76,3,84,8
    other: 0,38,48,100 80,42,100,100
- file: imazen/codec-corpus/clic2025/final-test/50d13125b665e0c4c1673264807bfc3cc7a217819329696843fea4c69aff8b91.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    head: 25,25,72,60
    body: 30,80,100,100
- file: imazen/codec-corpus/clic2025/final-test/a2a946cc516f9eec0f141da3c31a96df94fe342c651af46f0d38f6c04400323a.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 38,0,100,20 84,20,100,32 38,20,52,30
    any building: 0,0,20,40 20,30,40,60 72,54,100,70
    town: 55,26,80,52 42,38,66,66
    other: 40,86,62,100
    body: 28,86,38,98 67,83,75,90
- file: imazen/codec-corpus/clic2025/final-test/e0d8e29cadfc99663c7d1a4a5afe20c454ec54d0d873776ec397c59405c74790.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    head: 16,14,82,42 26,42,62,57
    body: 58,64,95,100 32,84,58,100
    land: 0,0,7,100 0,62,24,100 92,0,100,58
- file: imazen/codec-corpus/clic2025/final-test/ff32adfa29d4b5de26293352f53cc983d12d3ededd71fe65ca0ef0d887be65c4.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    head: 21,10,30,29 36,20,44,38
    body: 13,33,25,90 34,44,50,95 25,53,36,60
    other: 55,30,100,100 0,0,18,28
    land: 46,0,100,30
- file: imazen/codec-corpus/clic2025/validation/0c49a5cce349020bbba2f97ae41e90ba.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    other: 0,15,64,100 64,48,78,82 64,86,100,100
    wall: 0,0,100,11 68,11,100,42 82,42,94,80
- file: imazen/codec-corpus/clic2025/validation/22ea12c903e41583b7c469cb86040157.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,18 59,18,100,63 40,18,59,23
    water: 58,65,100,80
    other: 56,82,100,100 0,92,56,100 2,23,30,28
    wall: 0,31,36,64 0,73,52,88
- file: imazen/codec-corpus/clic2025/validation/2c1f84548ef99faec2b4f9bf12227c83.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,12,16,38 18,0,42,9 88,0,100,16 38,8,48,20
    head: 26,28,82,62
    body: 18,76,92,100 4,85,18,100
    other: 92,32,100,65 0,57,14,70
- file: imazen/codec-corpus/clic2025/validation/7e499613c3e376ea93afb3649719abeb.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,50,23 70,0,100,23 0,23,9,58 40,23,58,33 93,23,100,58 65,24,73,42
    other: 0,72,100,100 16,30,32,40 78,46,88,54 56,12,64,18 42,39,56,45
    wall or window: 36,48,62,69 0,63,16,69
- file: imazen/codec-corpus/clic2025/validation/aed95e005df28e790519eefb6eb1e565.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,32 0,32,80,50 20,50,50,64 0,50,14,70 75,62,92,70
    water: 38,75,92,79
    other: 0,82,100,100 80,54,92,57
- file: imazen/codec-corpus/clic2025/validation/b939ac34faa94b5d0e753d570edc7048.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 54,0,64,17 76,0,100,12
    wall: 6,0,22,17
    town: 36,0,50,22
    other: 0,82,100,100 12,24,88,34 8,55,42,80 72,55,100,82
    body: 65,58,69,72
- file: imazen/codec-corpus/clic2025/validation/d79d465ac77c36518e0f0d626bf97ec4.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,16 0,16,22,42 90,16,100,40 88,66,100,82
    head: 32,28,84,70
    body: 2,68,30,100 55,84,85,100
- file: imazen/codec-corpus/clic2025/validation/ddcd24d99f48eaa369207882a6f37831.png
  credit: "CLIC 2025, from Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,20 0,20,28,29 72,20,100,26
    other: 0,33,100,38 38,26,70,33 32,72,70,100 20,88,80,100
    water: 0,41,26,72 31,41,45,60 55,41,68,60 74,42,100,72 0,72,10,96 90,72,100,96
    body: 46,53,54,68
    head: 48,45,52,52
- file: imazen/codec-corpus/kodak/1.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    wall: 0,0,100,94
    window: 6,8,14,28 30,7,39,27 56,7,61,27 88,7,92,27 57,51,66,72 85,50,94,71
- file: imazen/codec-corpus/kodak/10.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,8,14 96,0,100,45 92,42,97,52
    other: 15,15,60,84 0,35,15,80 68,35,86,72
    water: 0,89,100,100 78,83,100,89
- file: imazen/codec-corpus/kodak/11.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,44,11 64,0,94,11
    water: 0,60,42,96 42,80,95,95 84,62,100,70
    other: 0,20,100,50 48,54,80,73
- file: imazen/codec-corpus/kodak/12.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,38,18 48,0,70,9
    water: 0,23,27,70 52,26,72,60
    other: 82,28,100,100 70,75,82,100 55,15,100,22 86,0,100,15
    body: 30,30,37,50 39,24,46,50
    head: 33,21,38,28 41,13,46,21
- file: imazen/codec-corpus/kodak/13.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 36,0,78,7 54,7,72,13
    other: 0,10,36,66 36,24,100,50 84,4,100,24 42,11,54,20 56,16,68,22 82,50,100,85
    water: 42,60,70,86 10,78,42,98
- file: imazen/codec-corpus/kodak/16.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,100,38 0,38,28,44 79,38,100,48
    water: 0,52,100,100
    other: 0,47,76,49 58,42,70,47
- file: imazen/codec-corpus/kodak/18.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    other: 0,0,48,22 0,44,42,100 78,0,100,46 78,64,100,100 48,0,78,18
    head: 51,21,60,31
    body: 49,34,68,60 46,60,73,88 30,40,48,45
- file: imazen/codec-corpus/kodak/19.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,54,18 0,18,47,39 73,0,100,49 28,36,47,41
    wall: 52,27,70,50 0,46,27,60 30,48,58,57
    window: 8,47,13,55 63,34,67,39
    other: 0,68,100,100 30,61,100,68
- file: imazen/codec-corpus/kodak/20.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,20,38 28,0,100,42 56,42,100,56 0,46,12,62
    other: 0,74,100,100 22,48,45,70 45,62,90,74 12,41,26,48
- file: imazen/codec-corpus/kodak/21.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,41,34 50,0,100,49 30,34,41,48 66,49,100,55
    other: 0,60,56,86 76,65,100,80 7,41,20,46 53,52,62,54
    wall: 43,29,48,58
    wall or window: 20,48,30,55
    water: 58,86,100,100 68,58,84,61
- file: imazen/codec-corpus/kodak/22.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 22,0,80,9 54,9,80,26
    other: 0,10,16,50 0,86,100,100 64,34,100,60 34,18,48,24
    wall: 22,26,38,32 50,31,61,48
    water: 30,66,44,78 52,65,92,73 4,68,30,78
- file: imazen/codec-corpus/kodak/24.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,8,26
    other: 50,0,70,12 82,0,100,28 0,92,46,100 70,30,90,34
    wall: 22,32,100,86
    window: 18,70,22,84 38,68,42,84 57,52,62,63 35,40,40,46 28,42,32,47
- file: imazen/codec-corpus/kodak/8.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    other: 0,12,18,38 50,4,60,18
    wall: 52,20,100,98 34,42,52,90
    window: 56,49,60,60 62,49,66,60 59,76,62,89 65,76,68,89 74,80,78,91 83,79,87,91 95,78,98,91 80,44,83,60 87,42,90,58 95,40,98,56 62,24,65,35 78,15,87,25 96,6,100,20 72,46,75,60 46,72,52,84
    wall or window: 34,48,52,60 34,72,46,86
- file: imazen/codec-corpus/kodak/9.png
  credit: "Eastman Kodak Company"
  licence: Released for unrestricted use
  boxes:
    sky: 0,0,100,13 0,13,32,40 62,13,100,28 89,28,100,58 0,40,20,66
    water: 0,88,100,100 62,82,100,88 0,79,14,88
    other: 52,34,82,72 24,52,50,74 0,70,18,76
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_02.jpg
  credit: "Brett Sayles, on Pexels"
  licence: Pexels License
  boxes:
    wall: 0,0,100,100
    window: 9,21,15,36 20,20,25,33 33,20,44,36 59,19,71,36 83,17,89,30 96,17,100,33 8,50,14,65 20,49,25,63 32,50,44,66 59,49,71,66 83,47,89,61 96,49,100,66 7,82,13,98 19,79,24,94 31,80,44,98 59,80,72,98 84,78,90,93 33,0,44,7 60,0,71,6
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_04.jpg
  credit: "Wolfgang Weiser, on Pexels"
  licence: Pexels License
  boxes:
    sky: 28,0,100,22 70,22,100,28 40,22,58,34 70,30,75,55
    other: 0,88,100,100 70,59,80,67 92,59,100,66 6,35,18,60 84,42,92,56
    wall: 29,42,68,83
    window: 31,52,37,58 58,51,66,57 31,63,37,71 59,63,65,71 42,58,45,70 47,58,50,70 52,58,55,70
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_05.jpg
  credit: "Gerry Irons, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,12 20,12,38,18 54,12,72,22 88,12,100,20
    other: 0,40,37,60 54,40,100,85 0,72,54,85
    wall: 39,48,50,66
    water: 0,88,90,100
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_06.jpg
  credit: "Amandeep Bassi, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,8 0,8,46,16 0,16,22,32 54,8,100,26 84,26,100,44 90,44,100,62 36,16,48,28
    wall or window: 8,48,88,88
    other: 0,94,100,100 24,30,32,38 42,33,60,37 91,70,100,84
    window: 30,53,37,58 30,60,37,64 30,66,37,71 30,73,37,78 45,62,49,66 53,62,57,66 61,63,65,67 78,59,85,63 78,66,85,70 78,73,85,77
    wall: 40,52,42,78 72,56,77,78 13,52,16,78
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_07.jpg
  credit: "Robin Heidrich, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,23 0,23,42,31 0,31,14,48 92,23,100,44
    any building: 16,50,70,88 0,55,14,88 45,33,86,38
    wall: 72,43,90,55 76,57,82,86
    window: 80,74,100,80 84,62,100,65
    other: 0,95,100,100
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_08.jpg
  credit: "Nadiia, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,40 0,40,28,62 62,40,100,57 72,57,98,67 40,40,52,56
    other: 0,68,28,100 28,82,100,100 72,74,100,82
    any building: 38,64,68,70
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_10.jpg
  credit: "Optical Chemist, on Pexels"
  licence: Pexels License
  boxes:
    sky: 46,0,100,26 56,26,100,50 62,50,100,76 76,76,100,100
    wall: 0,0,28,100 28,28,38,100 46,50,54,98
    window: 3,27,15,46 12,3,22,14 29,45,33,68 41,66,44,82 33,20,36,30
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_11.jpg
  credit: "Bingqian Li, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,28,10 54,0,100,12 68,12,100,36 88,36,100,48
    wall: 15,26,60,84 65,59,84,80
    window: 29,28,33,51 6,44,10,51
    other: 0,90,100,100 30,10,48,15 68,46,77,56 2,55,12,68 88,76,100,90
- file: michaeltuszynski/ai-architectural-search/images/brick_buildings/brick_buildings_12.jpg
  credit: "Vintage  Laka, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,15 0,15,31,47 59,15,100,47 70,47,100,63
    wall: 0,50,56,70 20,70,56,82 35,22,55,50
    window: 38,36,46,46 8,53,18,63 22,52,32,63 0,53,4,63 22,68,32,77 22,82,32,91 40,67,44,75 8,68,17,72
    other: 72,85,94,94 0,74,10,84 70,72,100,82 42,86,50,92
- file: michaeltuszynski/ai-architectural-search/images/glass_steel/glass_steel_02.jpg
  credit: "Brett Sayles, on Pexels"
  licence: Pexels License
  boxes:
    sky: 30,0,100,14 44,14,100,34 58,34,100,54 64,54,100,62 0,0,14,14
    any building: 8,40,38,100 38,55,52,100 74,70,100,100 18,24,30,40
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_01.jpg
  credit: "Ivan Chumak, on Pexels"
  licence: Pexels License
  boxes:
    sky: 60,0,100,9 88,9,100,64
    wall or window: 10,0,56,62
    any building: 61,24,84,74
    wall: 8,62,34,94
    window: 11,70,14,86 21,72,24,86
    other: 55,94,100,100 76,88,88,94
    body: 35,83,40,93
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_02.jpg
  credit: "Scathefer Cool, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,22,33 60,0,100,18 86,18,100,58 0,33,19,44
    town: 25,22,82,64 0,56,55,88 36,12,52,22
    other: 60,70,100,84 0,94,30,100
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_06.jpg
  credit: "Shane Aldendorff, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,24,42 68,0,100,28 74,28,100,54 74,54,88,72 24,0,46,12
    any building: 27,28,68,68 2,56,26,68
    window: 50,15,54,21 48,24,57,29 40,54,52,58 28,64,40,69
    other: 10,88,90,100
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_09.jpg
  credit: "Jan van der Wolf, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,25 40,25,100,38 54,38,100,50
    wall: 0,46,38,100 38,80,100,100 84,66,100,80
    other: 62,60,74,66
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_11.jpg
  credit: "Thomas Caspari, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,90,18 14,18,84,25
    other: 0,82,100,100 16,46,84,49
    wall: 88,42,100,76 0,46,7,76 10,58,86,76
    window: 89,47,92,54 94,45,96,52 90,65,93,71 8,35,12,42
    wall or window: 18,36,72,45 10,50,86,57
- file: michaeltuszynski/ai-architectural-search/images/mixed_materials/mixed_materials_14.jpg
  credit: "Matej, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,18
    wall: 0,21,100,95
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_01.jpg
  credit: "Michał Robak, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,8
    other: 52,11,100,34 8,11,18,33 0,83,100,100 94,66,100,80
    wall: 0,38,100,62 0,62,90,78
    window: 35,29,41,41 1,29,6,41 54,50,59,62 28,51,35,64 93,42,100,55 7,54,12,67
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_03.jpg
  credit: "Le sixième rêve, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,68,20 0,20,16,64 46,20,64,38 78,0,100,34 84,34,100,63
    wall: 66,41,81,72 42,50,66,64
    wall or window: 18,40,40,66
    window: 71,46,74,51 71,55,74,61
    other: 0,70,60,100 60,77,100,100 85,66,100,70 68,31,78,38 22,29,32,35
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_04.jpg
  credit: "Caleb Oquendo, on Pexels"
  licence: Pexels License
  boxes:
    sky: 30,0,72,17
    other: 0,6,16,24 82,8,100,32 12,60,66,76 0,84,100,100 68,72,100,84 42,52,62,60
    wall: 0,28,32,34 38,28,60,49
    wall or window: 0,36,26,56
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_05.jpg
  credit: "Božo Gunjajević, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,34,44 0,60,10,66 18,44,34,50
    wall or window: 40,30,68,80 18,68,36,82
    wall: 68,12,100,50
    window: 71,12,74,27 88,18,91,32 71,41,74,57
    other: 80,56,94,68
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_06.jpg
  credit: "Polina Tankilevitch, on Pexels"
  licence: Pexels License
  boxes:
    wall: 0,0,30,100 30,0,80,25 63,25,86,100
    body: 42,60,56,86 38,90,54,100
    head: 45,39,50,54
- file: michaeltuszynski/ai-architectural-search/images/stone_facades/stone_facades_07.jpg
  credit: "Bogdan R. Anton, on Pexels"
  licence: Pexels License
  boxes:
    sky: 0,0,100,24 10,24,84,33 10,33,62,38
    other: 0,70,72,100 72,80,100,100 0,32,6,70 84,37,100,41
    town: 46,51,100,62 74,62,100,72
- file: geeksforsocialchange/PlaceCal/db/seeds/images/partners/01_community.jpg
  credit: "Helena Lopes, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,22 0,22,46,36 62,26,100,46
    head: 22,52,31,61 43,50,51,61 62,54,72,64 78,53,87,62 0,48,5,57
    body: 15,68,33,94 40,68,55,94 59,70,73,95 76,66,92,94 0,62,9,92
    other: 0,43,20,50
    water: 90,55,100,63 33,56,41,61
- file: geeksforsocialchange/PlaceCal/db/seeds/images/partners/09_walking.jpg
  credit: "Toomas Tartes, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 30,0,100,14 56,14,100,27 0,0,12,10
    other: 0,26,50,100 50,36,58,100 58,76,76,100 14,16,32,26 90,70,100,100
    body: 80,32,91,55 79,57,88,78 60,51,67,66
- file: geeksforsocialchange/PlaceCal/db/seeds/images/sites/coastshire_hero.jpg
  credit: "Sean Oulashin, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,35 16,35,100,44
    water: 22,46,100,62 55,62,100,78
    other: 0,72,40,100 40,86,80,100
- file: geeksforsocialchange/PlaceCal/db/seeds/images/sites/millbrook_hero.jpg
  credit: "Benjamin Davies, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,19
    town: 0,28,28,75 28,42,52,62 66,80,100,100 62,28,100,40
    water: 72,52,88,62 52,68,64,76 0,90,36,100
- file: geeksforsocialchange/PlaceCal/db/seeds/images/sites/normal_island_hero.jpg
  credit: "Pedro Lastra, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,18
    water: 10,20,38,26 58,20,84,29
    town: 0,38,100,100 88,26,92,38
- file: sbates-idrc/c2lc-coding-environment/docs/images/machu-picchu.jpg
  credit: "Wasif Malik"
  licence: CC0 1.0
  boxes:
    sky: 0,0,48,13 48,0,100,8 0,13,28,18
    other: 0,25,100,100 72,13,100,25 50,15,62,25
- file: sbates-idrc/c2lc-coding-environment/docs/images/table-mountain.jpg
  credit: "Safari Travel Plus"
  licence: CC0 1.0
  boxes:
    sky: 0,0,100,21 54,21,100,29 76,29,100,42
    other: 0,28,48,82 48,38,70,82 70,55,100,82
- file: sbates-idrc/c2lc-coding-environment/docs/images/toronto-skyline.jpg
  credit: "Mohamed Amine BOUKHOULDA"
  licence: CC0 1.0
  boxes:
    sky: 0,0,61,64 71,0,100,59
    town: 0,74,14,88 44,74,100,88 76,63,81,74 84,70,100,74
    water: 0,93,100,100
    other: 64,42,68,72
- file: mapillary/OpenSfM/data/lund/images/01.jpg
  credit: "Copyright 2014 Mapillary"
  licence: BSD-2-Clause, as the whole repository
  boxes:
    sky: 32,0,72,24 42,24,62,38 10,0,32,8
    wall: 0,28,28,76 72,38,100,66 88,18,100,38
    window: 2,38,8,63 18,45,21,62 22,47,25,61 92,29,97,54 81,39,84,50 78,41,80,53 81,8,84,20
    other: 25,75,80,100 48,62,60,75 62,60,70,68
    body: 42,60,45,68
- file: mapillary/OpenSfM/data/lund/images/11.jpg
  credit: "Copyright 2014 Mapillary"
  licence: BSD-2-Clause, as the whole repository
  boxes:
    sky: 30,0,80,14 40,14,70,26 46,26,60,35
    other: 0,4,12,20 0,74,100,100 36,60,80,74 86,54,100,66 93,2,100,10
    wall: 0,26,18,52 22,30,30,60 73,28,100,50
    window: 3,40,11,54 93,29,100,47
- file: mapillary/OpenSfM/data/lund/images/21.jpg
  credit: "Copyright 2014 Mapillary"
  licence: BSD-2-Clause, as the whole repository
  boxes:
    sky: 16,0,76,12 40,12,58,28 40,28,50,37
    wall: 0,16,13,58 74,28,100,54 62,34,72,50
    window: 5,24,9,46 93,30,98,54 79,37,82,53 76,39,78,53
    other: 20,74,85,100 36,60,68,74 16,36,26,60 60,23,68,32 28,26,36,33
- file: mapillary/OpenSfM/data/lund/images/26.jpg
  credit: "Copyright 2014 Mapillary"
  licence: BSD-2-Clause, as the whole repository
  boxes:
    sky: 0,0,64,12 42,12,64,29 6,12,24,24
    other: 0,36,54,100 54,62,74,100 74,58,100,100 31,18,38,36
    wall: 74,16,100,44 86,4,100,16
    window: 84,25,90,37 91,3,97,15
- file: geeksforsocialchange/PlaceCal/db/seeds/images/sites/ashdale_hero.jpg
  credit: "Federico Respini, on Unsplash"
  licence: Unsplash License
  boxes:
    sky: 0,0,100,49 0,49,56,54
    other: 0,60,100,100 62,56,100,60
